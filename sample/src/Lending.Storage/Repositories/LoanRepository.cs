using Lending.Core.Interfaces;
using Lending.Core.Models;
using Microsoft.EntityFrameworkCore;

namespace Lending.Storage.Repositories;

public class LoanRepository(LendingContext context) : ILoanRepository
{
    public async Task AddLoanAsync(Loan loan)
    {
        context.Loans.Add(loan);
        await context.SaveChangesAsync();
    }

    public Task<Loan> GetLoanAsync(Guid id) =>
        context.Loans.Include(loan => loan.Book).SingleAsync(loan => loan.Id == id);

    public async Task UpdateLoanAsync(Loan loan)
    {
        context.Loans.Update(loan);
        await context.SaveChangesAsync();
    }

    public Task<int> CountOpenLoansAsync(Guid memberId) =>
        context.Loans.CountAsync(loan => loan.MemberId == memberId && loan.ReturnedUtc == null);

    /// <summary>Open loans whose due date has passed, oldest first.</summary>
    public Task<List<Loan>> GetLoansDueBeforeAsync(DateTime utc) =>
        context.Loans
            .Where(loan => loan.ReturnedUtc == null && loan.DueUtc < utc)
            .OrderBy(loan => loan.DueUtc)
            .ToListAsync();
}
