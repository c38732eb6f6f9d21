using Lending.Core.Models;

namespace Lending.Core.Services;

public class LateFeeService
{
    private const decimal FeePerDay = 0.25m;
    private const decimal MaxFee = 10m;

    /// <summary>The fine for a book that came back after its due date.</summary>
    public decimal CalculateLateFee(Loan loan)
    {
        var daysLate = ((loan.ReturnedUtc ?? DateTime.UtcNow) - loan.DueUtc).Days;
        return Math.Clamp(daysLate * FeePerDay, 0, MaxFee);
    }
}
