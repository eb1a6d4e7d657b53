#include "core/attribution/decisions/spend.h"

#include <algorithm>

#include "core/attribution/input/channel_finder.h"

namespace assay::attribution {

std::vector<ChannelCells> cells_in_force(const Outcome& outcome, const Grid& table, const Grid& typed) {
  if (table.empty() && typed.empty()) return {};
  const ChannelFinder finder(outcome.channels, outcome.members);
  std::vector<ChannelCells> rows;
  for (const Grid* grid : {&table, &typed}) {
    for (const auto& [name, cells] : *grid) {
      const Member* member = finder.find(name);
      if (!member) continue;
      const bool is_whole_channel = member->name == outcome.channels[member->channel];
      for (ChannelCells& earlier : rows) {
        const bool is_replaced = grid == &typed && earlier.member.channel == member->channel &&
                                 (is_whole_channel || earlier.member.name == member->name);
        for (std::size_t i = 0; is_replaced && i < earlier.cells.size(); ++i) {
          if (cell_of(cells, i) > 0) earlier.cells[i] = 0;
        }
      }
      rows.push_back({*member, cells});
    }
  }
  return rows;
}

std::optional<ChannelCells> largest_commission(const Outcome& outcome, const View& view) {
  const std::vector<ChannelCells> rows = cells_in_force(outcome, outcome.costs.spend, view.spend);
  const auto commission = [](const ChannelCells& row) { return cell_of(row.cells, SpendKind::OnConversions); };
  const auto largest = std::ranges::max_element(rows, {}, commission);
  return largest != rows.end() && commission(*largest) > 0 ? std::optional(*largest) : std::nullopt;
}

std::optional<Commission> commission_in_force(const Outcome& outcome, const View& view) {
  if (!outcome.has_value()) return Commission::PerConversion;
  if (view.commission) return view.commission;
  const std::optional<ChannelCells> largest = largest_commission(outcome, view);
  if (largest && cell_of(largest->cells, SpendKind::OnConversions) <= 1) return std::nullopt;
  return Commission::PercentOfValue;
}

std::vector<double> spend_by_channel(const Outcome& outcome, const View& view) {
  const std::optional<Commission> basis = commission_in_force(outcome, view);
  const auto& closed =
      outcome.last_touch.channels[basis == Commission::PerConversion ? Measure::Conversions : Measure::Value];
  const double unit = basis == Commission::PercentOfValue ? 0.01 : 1;
  std::vector<double> spend(outcome.channels.size());
  for (const auto& [member, cells] : cells_in_force(outcome, outcome.costs.spend, view.spend)) {
    const double commission = cell_of(cells, SpendKind::OnConversions);
    spend[member.channel] +=
        cell_of(cells, SpendKind::Total) +
        member.share * cell_of(cells, SpendKind::PerTouch) * outcome.profile.touches[member.channel] +
        member.share * commission * unit * closed[member.channel];
    if (commission > 0 && !basis) spend[member.channel] = blank;
  }
  return spend;
}

Estimate cost_per_conversion(double spend, const Estimate& conversions) {
  constexpr double next_to_none = 1e-6;
  const auto per = [&](double count) { return spend > 0 && count > next_to_none ? spend / count : blank; };
  return {per(conversions.value), per(conversions.high), per(conversions.low)};
}

Estimate return_on_spend(double spend, const Estimate& value) {
  return spend > 0 ? scaled(value, 1 / spend) : Estimate();
}

}  // namespace assay::attribution
