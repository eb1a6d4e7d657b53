#include "core/explore/profile.h"

#include <algorithm>
#include <limits>

#include "core/base/parallel.h"
#include "core/explore/distinct.h"

namespace assay {

ColumnProfile profile_column(const Column& column) {
  if (column.is_category()) {
    return {.missing = static_cast<std::size_t>(std::ranges::count(column.codes(), blank_code)),
            .distinct = column.levels().size()};
  }
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::size_t missing = 0;
  double sum = 0;
  double lost = 0;  // what rounding has dropped from the sum, by Knuth's two-sum
  double min = infinity;
  double max = -infinity;
  for (const double number : column.numbers()) {
    if (is_blank(number)) {
      ++missing;
      continue;
    }
    const double total = sum + number;
    const double added = total - sum;
    lost += (sum - (total - added)) + (number - added);
    sum = total;
    min = std::min(min, number);
    max = std::max(max, number);
  }
  const bool has_values = missing < column.size();
  return {.missing = missing,
          .distinct = count_distinct(column.numbers(), min, max),
          .sum = column.type() == ColumnType::Number ? sum + lost : blank,
          .min = has_values ? min : blank,
          .max = has_values ? max : blank};
}

std::vector<ColumnProfile> profile_table(const Table& table) {
  std::vector<ColumnProfile> profiles(table.columns().size());
  parallel_for(profiles.size(), [&](std::size_t i) { profiles[i] = profile_column(table.columns()[i]); });
  return profiles;
}

}  // namespace assay
