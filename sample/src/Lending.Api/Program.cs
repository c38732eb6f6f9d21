using Lending.Core.Interfaces;
using Lending.Core.Managers;
using Lending.Core.Services;
using Lending.Storage;
using Lending.Storage.Repositories;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddDbContext<LendingContext>(options => options.UseSqlite("Data Source=lending.db"));
builder.Services.AddScoped<IBookRepository, BookRepository>();
builder.Services.AddScoped<ILoanRepository, LoanRepository>();
builder.Services.AddScoped<IBookManager, BookManager>();
builder.Services.AddScoped<ILoanManager, LoanManager>();
builder.Services.AddSingleton<LateFeeService>();

var app = builder.Build();
app.MapControllers();
app.MapGet("/health", () => "ok");
app.Run();
