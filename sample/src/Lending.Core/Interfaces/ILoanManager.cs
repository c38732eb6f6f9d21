using Lending.Core.Models;

namespace Lending.Core.Interfaces;

public interface ILoanManager
{
    Task<Loan> LendBookAsync(LoanRequest request);

    Task<decimal> ReturnBookAsync(Guid loanId);

    Task<List<Loan>> GetOverdueLoansAsync();
}
