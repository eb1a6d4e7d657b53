#include "core/prepare/steps/totals.h"

#include <cmath>
#include <limits>

#include "core/prepare/recode.h"

namespace assay::steps {
namespace {

/// For each group, the clock of its time that is nearest to the group's own. Empty where all are in UTC.
std::vector<UtcOffset> nearest_offsets(const Column& column, const Groups& groups, std::span<const double> times) {
  if (column.offsets().empty()) return {};
  std::vector<UtcOffset> offsets(groups.count());
  std::vector<double> least(groups.count(), std::numeric_limits<double>::infinity());
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Row group = groups.of_row[row];
    if (const double gap = std::abs(column.numbers()[row] - times[group]); gap < least[group]) {
      least[group] = gap;
      offsets[group] = column.offsets()[row];
    }
  }
  return offsets;
}

Column group_totals(const Column& column, const Groups& groups, bool averages) {
  std::vector<double> totals(groups.count());
  Rows counts(groups.count());
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_blank_at(row)) continue;
    totals[groups.of_row[row]] += column.numbers()[row];
    ++counts[groups.of_row[row]];
  }
  for (std::size_t group = 0; group < totals.size(); ++group) {
    totals[group] = counts[group] == 0 ? blank
                    : averages         ? totals[group] / counts[group]
                                       : without_rounding_noise(totals[group]);
  }
  std::vector<UtcOffset> offsets = nearest_offsets(column, groups, totals);
  return numbers_like(column, std::move(totals), std::move(offsets));
}

}  // namespace

double without_rounding_noise(double sum) {
  if (!(std::abs(sum) > 1e-8 && std::abs(sum) < 1e11) || sum == std::round(sum)) return sum;
  const double scale = std::pow(10.0, 13 - std::floor(std::log10(std::abs(sum))));
  return std::round(sum * scale) / scale;
}

Column group_sizes(const Groups& groups) {
  std::vector<double> sizes(groups.count());
  for (const Row group : groups.of_row) ++sizes[group];
  return Column::of_numbers({}, std::move(sizes));
}

Column group_sums(const Column& column, const Groups& groups) { return group_totals(column, groups, false); }

Column group_means(const Column& column, const Groups& groups) { return group_totals(column, groups, true); }

Column group_ends(const Column& column, const Groups& groups, std::span<const double> order, End end) {
  const bool last = end == End::Last;
  const auto replaces = [&](Row row, Row held) {
    if (order.empty()) return last;
    if (is_blank(order[held])) return last || !is_blank(order[row]);
    return last ? order[row] >= order[held] : order[row] < order[held];
  };
  Rows chosen(groups.count(), no_row);
  for (Row row = 0; row < column.size(); ++row) {
    Row& held = chosen[groups.of_row[row]];
    if (!column.is_blank_at(row) && (held == no_row || replaces(row, held))) held = row;
  }
  return column.take(chosen);
}

}  // namespace assay::steps
