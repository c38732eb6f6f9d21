using System.ComponentModel.DataAnnotations;

namespace Lending.Core.Models;

/// <summary>One copy of a book in a member's hands.</summary>
public class Loan
{
    [Key]
    public Guid Id { get; set; }

    [Required]
    public Book Book { get; set; } = null!;

    public Guid MemberId { get; set; }

    public DateTime DueUtc { get; set; }

    public DateTime? ReturnedUtc { get; set; }
}
