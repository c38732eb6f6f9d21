using Lending.Core.Models;
using Microsoft.EntityFrameworkCore;

namespace Lending.Storage;

public class LendingContext(DbContextOptions<LendingContext> options) : DbContext(options)
{
    public DbSet<Book> Books => Set<Book>();

    public DbSet<Loan> Loans => Set<Loan>();
}
