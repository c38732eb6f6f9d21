using Lending.Core.Models;

namespace Lending.Core.Interfaces;

public interface IBookRepository
{
    Task AddBookAsync(Book book);

    Task<Book?> GetBookAsync(string isbn);
}
