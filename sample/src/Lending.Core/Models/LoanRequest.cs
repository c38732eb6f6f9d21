namespace Lending.Core.Models;

public record LoanRequest(string Isbn, Guid MemberId);
