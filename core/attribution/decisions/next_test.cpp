#include "core/attribution/decisions/next_test.h"

#include <cmath>
#include <numbers>

#include "core/attribution/input/words.h"

namespace assay::attribution {
namespace {

/// The expected value of perfect information on whether a normal figure lies above a threshold that is `gap` away
/// (Raiffa and Schlaifer 1961).
double value_of_knowing(double gap, double deviation) {
  if (!(deviation > 0)) return 0;
  const double z = std::abs(gap) / deviation;
  const double density = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
  return deviation * (density - z * std::erfc(z / std::numbers::sqrt2) / 2);
}

}  // namespace

std::optional<std::size_t> most_worth_testing(const Outcome& outcome, const ModelCredit& model,
                                              const std::optional<Calibration>& calibration,
                                              const std::optional<Budget>& budget) {
  std::optional<std::size_t> best;
  double most = 0;
  const auto consider = [&](std::size_t channel, const Estimate& amount, double threshold) {
    const bool is_tested = calibration && !is_blank(calibration->tested[channel].value);
    const double deviation = is_tested ? standard_error_of(amount) : model_error * amount.value;
    const double worth = value_of_knowing(amount.value - threshold, deviation);
    if (worth <= most || means_direct(outcome.channels[channel])) return;
    most = worth;
    best = channel;
  };
  if (budget) {
    for (const BudgetLine& line : budget->lines) {
      consider(line.channel, line.earned, budget->counts_money ? line.today : line.earned.value);
    }
  } else {
    for (std::size_t channel = 0; channel < outcome.channels.size(); ++channel) {
      const Estimate credit = model.amount(Measure::Conversions, channel);
      consider(channel, credit, credit.value);
    }
  }
  return best;
}

}  // namespace assay::attribution
