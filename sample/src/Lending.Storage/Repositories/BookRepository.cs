using Lending.Core.Interfaces;
using Lending.Core.Models;

namespace Lending.Storage.Repositories;

public class BookRepository(LendingContext context) : IBookRepository
{
    public async Task AddBookAsync(Book book)
    {
        context.Books.Add(book);
        await context.SaveChangesAsync();
    }

    public async Task<Book?> GetBookAsync(string isbn) => await context.Books.FindAsync(isbn);
}
