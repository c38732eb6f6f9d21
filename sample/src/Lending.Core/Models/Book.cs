using System.ComponentModel.DataAnnotations;

namespace Lending.Core.Models;

/// <summary>A title in the catalogue, with the number of copies on the shelf.</summary>
public class Book
{
    [Key, StringLength(13)]
    public string Isbn { get; set; } = "";

    [Required, StringLength(200)]
    public string Title { get; set; } = "";

    public string Author { get; set; } = "";

    [Range(0, 1000)]
    public int CopiesOnShelf { get; set; }
}
