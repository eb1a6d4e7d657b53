#include "core/study/clusters.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/base/parallel.h"
#include "core/evaluate/names.h"
#include "core/learn/sampling.h"
#include "core/study/identifiers.h"

namespace assay::study {
namespace {

/// A value that takes most of an arm is a placeholder, such as zero or "none".
bool has_a_placeholder(const ArmTable& table) {
  for (std::size_t level = 0; level < table.levels(); ++level) {
    for (std::size_t arm = 0; arm < table.totals().size(); ++arm) {
      if (table.of(level)[arm] > 0.6 * table.totals()[arm]) return true;
    }
  }
  return false;
}

std::optional<std::size_t> count_clusters(const Column& column, std::span<const Row> all, const ArmCodes& arms,
                                          std::size_t columns_tried) {
  Rows rows = rows_to_count_by(column, all);
  const std::size_t blanks = std::erase_if(rows, [&](Row row) { return column.is_blank_at(row); });
  if (4 * blanks > rows.size()) return std::nullopt;
  const ArmTable table(group_codes(column, rows), rows, arms);
  const double chance = std::pow(table.match_probability(), table.repeats() / 2);
  if (!table.is_nested() || chance * static_cast<double>(columns_tried) >= alarm_level) return std::nullopt;
  if (table.fewest_levels() < fewest_clusters || has_a_placeholder(table)) return std::nullopt;
  if (!names_things(column) && !arms_interleave(column, rows, arms)) return std::nullopt;
  return table.levels();
}

}  // namespace

bool names_things(const Column& column) { return column.is_category() || evaluate::is_named_like_id(column.name()); }

Rows rows_to_count_by(const Column& column, std::span<const Row> rows) {
  if (column.is_category()) return {rows.begin(), rows.end()};
  return learn::spread_sample(rows, holds_whole_numbers(column) ? 300'000 : 20'000);
}

bool arms_interleave(const Column& column, std::span<const Row> rows, const ArmCodes& arms) {
  constexpr double far = std::numeric_limits<double>::infinity();
  std::vector<double> lowest(arms.count, far);
  std::vector<double> highest(arms.count, -far);
  for (const Row row : rows) {
    if (column.is_blank_at(row)) continue;
    lowest[arms.of_row[row]] = std::min(lowest[arms.of_row[row]], column.numbers()[row]);
    highest[arms.of_row[row]] = std::max(highest[arms.of_row[row]], column.numbers()[row]);
  }
  return std::ranges::max(lowest) < std::ranges::min(highest);
}

const Column* find_cluster_column(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms,
                                  const Progress& progress) {
  std::vector<std::optional<std::size_t>> counts(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    counts[i] = count_clusters(columns[i], rows, arms, columns.size());
  });
  Rows found = all_rows(columns.size());
  std::erase_if(found, [&](Row i) { return !counts[i]; });
  if (found.empty()) return nullptr;
  // Stores that tie in a measurement by chance make it a little coarser than their id.
  return &columns[std::ranges::min(found, {}, [&](Row i) { return *counts[i] * (names_things(columns[i]) ? 2 : 3); })];
}

}  // namespace assay::study
