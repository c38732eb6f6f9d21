using Lending.Core.Interfaces;
using Lending.Core.Models;
using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

namespace Lending.Api.Controllers;

[ApiController]
[Route("api/books")]
public class BooksController(IBookManager bookManager) : ControllerBase
{
    /// <summary>Looks a title up by its ISBN.</summary>
    [HttpGet("{isbn}")]
    public Task<Book?> GetBook(string isbn) => bookManager.GetBookAsync(isbn);

    /// <summary>Adds a title to the catalogue.</summary>
    [HttpPost]
    [Authorize(Roles = "Librarian")]
    public Task AddBook([FromBody] Book book) => bookManager.AddBookAsync(book);
}
