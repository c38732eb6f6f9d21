using Lending.Core.Interfaces;
using Lending.Core.Models;
using Lending.Core.Services;

namespace Lending.Core.Managers;

/// <summary>Applies the rules for lending and returning books.</summary>
public class LoanManager : ILoanManager
{
    private const int MaxOpenLoans = 5;
    private static readonly TimeSpan LoanPeriod = TimeSpan.FromDays(21);

    private readonly ILoanRepository _loans;
    private readonly IBookRepository _books;
    private readonly LateFeeService _lateFees;

    public LoanManager(ILoanRepository loans, IBookRepository books, LateFeeService lateFees)
    {
        _loans = loans;
        _books = books;
        _lateFees = lateFees;
    }

    /// <summary>Lends a copy to a member who is under the borrowing limit.</summary>
    public async Task<Loan> LendBookAsync(LoanRequest request)
    {
        if (await _loans.CountOpenLoansAsync(request.MemberId) >= MaxOpenLoans)
            throw new InvalidOperationException("The member has reached the borrowing limit.");

        var book = await _books.GetBookAsync(request.Isbn);
        if (book is not { CopiesOnShelf: > 0 })
            throw new InvalidOperationException("No copy is on the shelf.");

        book.CopiesOnShelf--;
        var loan = new Loan { Book = book, MemberId = request.MemberId, DueUtc = DateTime.UtcNow + LoanPeriod };
        await _loans.AddLoanAsync(loan);
        return loan;
    }

    /// <summary>Takes a copy back, and returns the late fee that is owed.</summary>
    public async Task<decimal> ReturnBookAsync(Guid loanId)
    {
        var loan = await _loans.GetLoanAsync(loanId);
        loan.ReturnedUtc = DateTime.UtcNow;
        loan.Book.CopiesOnShelf++;
        await _loans.UpdateLoanAsync(loan);
        return _lateFees.CalculateLateFee(loan);
    }

    public Task<List<Loan>> GetOverdueLoansAsync() => _loans.GetLoansDueBeforeAsync(DateTime.UtcNow);
}
