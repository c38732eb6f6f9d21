using Lending.Core.Interfaces;
using Lending.Core.Models;

namespace Lending.Core.Managers;

/// <summary>Keeps the catalogue.</summary>
public class BookManager(IBookRepository books) : IBookManager
{
    /// <summary>Adds a title, unless its ISBN is already in the catalogue.</summary>
    public async Task AddBookAsync(Book book)
    {
        if (await books.GetBookAsync(book.Isbn) is not null)
            throw new InvalidOperationException($"{book.Isbn} is already in the catalogue.");

        await books.AddBookAsync(book);
    }

    public Task<Book?> GetBookAsync(string isbn) => books.GetBookAsync(isbn);
}
