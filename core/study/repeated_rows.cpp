#include "core/study/repeated_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/random.h"
#include "core/study/clusters.h"

namespace assay::study {

Rows first_of_each_group(const Groups& groups, std::span<const Row> rows) {
  std::vector<bool> seen(count_groups(groups));
  Rows firsts;
  for (const Row row : rows) {
    if (!seen[static_cast<std::size_t>(groups[row])]) firsts.push_back(row);
    seen[static_cast<std::size_t>(groups[row])] = true;
  }
  return firsts;
}

Rows one_of_each(const Groups& groups, std::span<const Row> rows, int seed) {
  Rows shuffled(rows.begin(), rows.end());
  Random(static_cast<std::uint64_t>(seed)).shuffle(shuffled);
  Rows chosen = first_of_each_group(groups, shuffled);
  std::ranges::sort(chosen);
  return chosen;
}

std::size_t count_mixed(const ArmTable& table) {
  std::size_t mixed = 0;
  for (std::size_t level = 0; level < table.levels(); ++level) mixed += table.is_mixed(level);
  return mixed;
}

bool crossed_by_mistake(const ArmTable& table) {
  std::vector<double> lost(table.totals().size());
  double rows = 0;
  double strays = 0;
  for (std::size_t level = 0; level < table.levels(); ++level) {
    if (!table.is_mixed(level)) continue;
    std::ranges::transform(lost, table.of(level), lost.begin(), std::plus());
    rows += table.size(level);
    strays += table.size(level) - std::ranges::max(table.of(level));
  }
  // A whole store is not given up for one stray row.
  if (rows == 0 || strays < 0.1 * rows) return false;
  for (std::size_t arm = 0; arm < lost.size(); ++arm) {
    if (2 * lost[arm] > table.totals()[arm]) return false;
  }
  const double match = table.match_probability();
  const double variance_by_chance = match / (1 - match) / table.repeats();
  return chi_squared_tail(std::pow(table.mixing() - 1, 2) / variance_by_chance, 1) < alarm_level;
}

const Column* find_crossing_id(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms) {
  constexpr std::size_t most_rows_each = 10;
  const auto found = std::ranges::find_if(columns, [&](const Column& column) {
    if (!names_things(column) || (column.is_category() && most_rows_each * column.levels().size() < rows.size()))
      return false;
    const ArmTable table(group_codes(column, rows), rows, arms);
    return most_rows_each * table.levels() >= rows.size() && crossed_by_mistake(table);
  });
  return found == columns.end() ? nullptr : &*found;
}

Groups find_multiplied_rows(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms) {
  constexpr std::size_t fewest_kinds = 30;
  const auto common_factor = [&](const ArmTable& table) {
    std::uint32_t factor = 0;
    for (std::size_t level = 0; level < table.levels(); ++level) {
      for (const std::uint32_t count : table.of(level)) factor = std::gcd(factor, count);
    }
    return factor;
  };
  // One column clears nearly every table, far sooner than all of them would.
  if (common_factor({group_codes(groups_alike_in(columns.first(1)), rows), rows, arms}) < 2) return {};
  const std::vector<Code> kinds = group_codes(groups_alike_in(columns), rows);
  const ArmTable table(kinds, rows, arms);
  const std::uint32_t times = common_factor(table);
  if (times < 2 || table.levels() < fewest_kinds) return {};

  Groups groups(columns.front().size());
  std::iota(groups.begin(), groups.end(), Code{0});
  std::vector<std::uint32_t> met(table.levels() * arms.count);
  std::vector<Code> open(met.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t kind = static_cast<std::size_t>(kinds[i]) * arms.count + arms.of_row[rows[i]];
    if (met[kind]++ % times == 0) open[kind] = groups[rows[i]];
    groups[rows[i]] = open[kind];
  }
  return group_codes(groups, all_rows(groups.size()));
}

Rows rows_in_one_arm(const Groups& groups, std::span<const Row> rows, const ArmCodes& arms) {
  const std::vector<Code> levels = group_codes(groups, rows);
  const ArmTable table(levels, rows, arms);
  Rows kept;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!table.is_mixed(static_cast<std::size_t>(levels[i]))) kept.push_back(rows[i]);
  }
  return kept;
}

std::vector<Repeat> find_repeats(const Groups& groups, std::span<const Row> rows, const ArmCodes& arms,
                                 std::span<const double> outcomes) {
  Rows firsts(count_groups(groups) * arms.count, no_row);
  Random random(default_seed);
  std::vector<Repeat> repeats;
  std::size_t differing = 0;
  std::size_t differing_by_chance = 0;
  for (const Row row : rows) {
    Row& first = firsts[static_cast<std::size_t>(groups[row]) * arms.count + arms.of_row[row]];
    if (first == no_row) {
      first = row;
      continue;
    }
    repeats.push_back({row, first});
    differing += outcomes[row] != outcomes[first];
    differing_by_chance += outcomes[rows[random.below(rows.size())]] != outcomes[first];
  }
  return 50 * differing <= differing_by_chance ? repeats : std::vector<Repeat>();
}

std::vector<double> unequal_rows_each(const ArmTable& table) {
  constexpr std::size_t fewest_people = 30;
  std::vector<std::vector<double>> sizes(table.totals().size());
  for (std::size_t level = 0; level < table.levels(); ++level) {
    const std::span<const std::uint32_t> counts = table.of(level);
    sizes[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())].push_back(table.size(level));
  }
  const auto noise_of = [](const std::vector<double>& arm) { return variance(arm) / static_cast<double>(arm.size()); };
  std::vector<double> means;
  bool differs = false;
  for (const std::vector<double>& arm : sizes) {
    if (arm.size() < fewest_people) return {};
    const double gap = means.emplace_back(mean(arm)) - mean(sizes[0]);
    // Arms of one size each have no noise, and the least of it keeps the statistic finite.
    const double statistic = gap * gap / std::max(noise_of(arm) + noise_of(sizes[0]), 1e-9);
    differs |= chi_squared_tail(statistic, 1) * static_cast<double>(sizes.size() - 1) < alarm_level;
  }
  return differs ? means : std::vector<double>();
}

}  // namespace assay::study
