#include "core/explore/profile.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/explore/distinct.h"

namespace assay {
namespace {

constexpr std::size_t lanes = 16;
using Lane = std::array<double, lanes>;

/// Of every sixteenth number, so that a vector adds them side by side.
struct LaneTotals {
  LaneTotals() {
    min.fill(std::numeric_limits<double>::infinity());
    max.fill(-std::numeric_limits<double>::infinity());
  }

  Lane filled{};
  Lane sum{};
  Lane lost{};
  Lane min;
  Lane max;
};

/// `lost` gains what rounding drops from the sum, by Knuth's two-sum.
[[gnu::always_inline]] inline void add_exactly(double& sum, double& lost, double number) {
  const double total = sum + number;
  const double added = total - sum;
  lost += (sum - (total - added)) + (number - added);
  sum = total;
}

/// The count of `numbers` is a multiple of the lanes.
ASSAY_VECTORISED void add_numbers(LaneTotals& __restrict totals, std::span<const double> numbers) {
  for (std::size_t first = 0; first < numbers.size(); first += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const double number = numbers[first + lane];
      totals.filled[lane] += is_blank(number) ? 0 : 1;
      add_exactly(totals.sum[lane], totals.lost[lane], is_blank(number) ? 0 : number);
      totals.min[lane] = number < totals.min[lane] ? number : totals.min[lane];
      totals.max[lane] = number > totals.max[lane] ? number : totals.max[lane];
    }
  }
}

}  // namespace

ColumnProfile profile_column(const Column& column) {
  if (column.is_category()) {
    return {.missing = static_cast<std::size_t>(std::ranges::count(column.codes(), blank_code)),
            .distinct = column.levels().size()};
  }
  const std::span<const double> numbers = column.numbers();
  const std::size_t whole = numbers.size() / lanes * lanes;
  Lane rest;
  rest.fill(blank);
  std::ranges::copy(numbers.subspan(whole), rest.begin());
  LaneTotals totals;
  add_numbers(totals, numbers.first(whole));
  add_numbers(totals, rest);

  double sum = 0;
  double lost = std::accumulate(totals.lost.begin(), totals.lost.end(), 0.0);
  for (const double part : totals.sum) add_exactly(sum, lost, part);
  const auto filled = static_cast<std::size_t>(std::accumulate(totals.filled.begin(), totals.filled.end(), 0.0));
  const double min = std::ranges::min(totals.min);
  const double max = std::ranges::max(totals.max);
  return {.missing = column.size() - filled,
          .distinct = count_distinct(numbers, min, max),
          .sum = column.type() == ColumnType::Number ? sum + lost : blank,
          .min = filled > 0 ? min : blank,
          .max = filled > 0 ? max : blank};
}

std::vector<ColumnProfile> profile_table(const Table& table) {
  std::vector<ColumnProfile> profiles(table.columns().size());
  parallel_for(profiles.size(), [&](std::size_t i) { profiles[i] = profile_column(table.columns()[i]); });
  return profiles;
}

}  // namespace assay
