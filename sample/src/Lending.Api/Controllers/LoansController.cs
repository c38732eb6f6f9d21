using Lending.Core.Interfaces;
using Lending.Core.Models;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Lending.Api.Controllers;

[ApiController]
[Authorize]
[Route("api/loans")]
public class LoansController(ILoanManager loanManager) : ControllerBase
{
    /// <summary>Lends a book to a member.</summary>
    [HttpPost]
    public Task<Loan> LendBook([FromBody] LoanRequest request) => loanManager.LendBookAsync(request);

    /// <summary>Takes a book back, and answers with the late fee.</summary>
    [HttpPost("{id:guid}/return")]
    public Task<decimal> ReturnBook(Guid id) => loanManager.ReturnBookAsync(id);

    /// <summary>Lists the loans that are overdue.</summary>
    [HttpGet("overdue")]
    [Authorize(Roles = "Librarian")]
    public Task<List<Loan>> GetOverdueLoans() => loanManager.GetOverdueLoansAsync();
}
