using Lending.Core.Models;

namespace Lending.Core.Interfaces;

public interface ILoanRepository
{
    Task AddLoanAsync(Loan loan);

    Task<Loan> GetLoanAsync(Guid id);

    Task UpdateLoanAsync(Loan loan);

    Task<int> CountOpenLoansAsync(Guid memberId);

    Task<List<Loan>> GetLoansDueBeforeAsync(DateTime utc);
}
