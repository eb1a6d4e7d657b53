#include "core/attribution/decisions/spend.h"

namespace assay::attribution {

Commission commission_in_force(const Outcome& outcome, const View& view) {
  return outcome.has_value() ? view.commission.value_or(Commission::PercentOfValue) : Commission::PerConversion;
}

std::vector<double> spend_by_channel(const Outcome& outcome, const View& view) {
  const Commission basis = commission_in_force(outcome, view);
  const auto& closed =
      outcome.last_touch.channels[basis == Commission::PerConversion ? Measure::Conversions : Measure::Value];
  const double unit = basis == Commission::PercentOfValue ? 0.01 : 1;

  std::vector<double> spend(outcome.channels.size());
  for (std::size_t channel = 0; channel < spend.size(); ++channel) {
    const auto row = view.spend.find(outcome.channels[channel]);
    if (row == view.spend.end()) continue;
    // What each SpendKind is a price for.
    const std::array<double, 3> quantities = {1, outcome.profile.touches[channel], unit * closed[channel]};
    for (std::size_t kind = 0; kind < std::min(quantities.size(), row->second.size()); ++kind) {
      const double cost = row->second[kind] * quantities[kind];
      if (std::isfinite(cost) && cost > 0) spend[channel] += cost;
    }
  }
  return spend;
}

Estimate cost_per_conversion(double spend, const Estimate& conversions) {
  constexpr double next_to_none = 1e-6;
  const auto per = [&](double count) { return spend > 0 && count > next_to_none ? spend / count : blank; };
  return {per(conversions.value), per(conversions.high), per(conversions.low)};
}

Estimate return_on_spend(double spend, const Estimate& value) {
  return spend > 0 ? Estimate{value.value / spend, value.low / spend, value.high / spend} : Estimate();
}

}  // namespace assay::attribution
