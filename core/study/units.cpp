#include "core/study/units.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/parallel.h"
#include "core/evaluate/names.h"
#include "core/study/clusters.h"
#include "core/study/identifiers.h"
#include "core/study/linkage.h"
#include "core/study/timeline.h"

namespace assay::study {
namespace {

constexpr std::size_t fewest_units = 12;

/// What stays the same among the rows that share a key.
struct Steadiness {
  bool target_is_fixed = false;
  bool target_barely_varies = false;
  bool target_varies_less = false;
  bool some_columns_barely_vary = false;
  bool most_columns_barely_vary = false;
};

Steadiness steadiness_within(const CodedSample& sample, const Key& key, const Pairs& pairs) {
  constexpr double fewest_differences = 12;  // with fewer between keys, none within them may be luck
  if (pairs.recurring_keys < fewest_units) return {};
  const auto is_below = [&](const CodedColumn& column, double share) {
    const Variation distance = rank_distance(column, pairs);
    return disagreement(column, pairs).between >= fewest_differences && distance.within <= share * distance.between;
  };
  // Several columns that fix each other are evidence, but one column cannot speak for itself.
  std::size_t steady = key.size() > 1 ? key.size() : 0;
  std::size_t varying = 0;
  for (std::size_t column = 0; column < sample.columns().size(); ++column) {
    if (!contains(key, column)) ++(is_below(sample.columns()[column], 0.25) ? steady : varying);
  }
  const Variation target = disagreement(sample.target(), pairs);
  const bool is_fixed = target.between >= fewest_differences && target.within <= 0.01 * target.between;
  return {.target_is_fixed = is_fixed,
          .target_barely_varies = is_fixed || is_below(sample.target(), 0.15),
          .target_varies_less = is_below(sample.target(), std::min(0.85, 1 - 4 / std::sqrt(target.between))),
          .some_columns_barely_vary = steady >= 2,
          .most_columns_barely_vary = steady >= 2 && steady >= varying};
}

/// Close numbers have like rows for honest reasons, so numbers are compared with their neighbours, and ids with any.
Steadiness steadiness_within_column(const CodedSample& sample, std::size_t place) {
  const CodedColumn& coded = sample.columns()[place];
  if (coded.column->type() == ColumnType::DateTime || coded.counts.size() < fewest_units) return {};
  if (coded.counts.size() + fewest_units > sample.size()) return {};
  constexpr double largest_unit = 0.15;  // a commoner value is a placeholder, such as zero or "unknown"
  Rows places = all_rows(sample.size());
  const std::size_t common = std::erase_if(places, [&](Row own) { return coded.share(own) > largest_unit; });
  if (names_things(*coded.column)) return steadiness_within(sample, {place}, pair_up(sample.hashes({place}), places));
  if (common > 0) return {};
  return steadiness_within(sample, {place}, pair_up(sample.ranks({place}), places));
}

/// Whether most of the latest rows belong to groups with earlier ones.
bool are_seen_again(const Groups& groups, const Column& dates) {
  const std::vector<Code> periods = periods_of(dates, all_rows(groups.size()), 5);
  const Code latest = std::ranges::max(periods);
  std::vector<bool> seen(count_groups(groups));
  for (Row row = 0; row < groups.size(); ++row) {
    if (periods[row] < latest) seen[static_cast<std::size_t>(groups[row])] = true;
  }
  std::array<std::size_t, 2> counts{};
  for (Row row = 0; row < groups.size(); ++row) {
    if (periods[row] == latest) ++counts[seen[static_cast<std::size_t>(groups[row])]];
  }
  return counts[1] >= counts[0];
}

/// Whether the model will meet these again, as it does stores and products. People are many, with few rows each.
bool come_back(const Units& units, double rows_each, const Column* dates) {
  constexpr double many_rows = 15;
  constexpr std::size_t many_people = 100;
  if (units.columns.size() == 1) {
    if (evaluate::is_named_after_place_or_product(units.columns[0])) return true;
    if (evaluate::is_named_after_person(units.columns[0])) return false;
  }
  if (count_groups(units.groups) < many_people) return true;
  return rows_each >= many_rows && (!dates || are_seen_again(units.groups, *dates));
}

/// The rows that each unit must have on average: the weaker the evidence, the more of the table must bear it out.
/// Nothing where there is too little.
std::optional<double> fewest_rows_each(const Steadiness& steadiness, const Column* id, std::size_t columns) {
  if (steadiness.target_barely_varies) return id ? 1 : 1.2;
  // Columns that depend on each other meet often without any unit, but then the target takes no notice.
  if (steadiness.most_columns_barely_vary && (id || steadiness.target_varies_less)) return 1.5;
  const bool is_person = steadiness.some_columns_barely_vary || (id && evaluate::is_named_after_person(id->name()));
  return is_person && (id || columns > 1) && steadiness.target_varies_less ? std::optional(3.0) : std::nullopt;
}

std::optional<Units> units_by(const CodedSample& sample, const Key& key, const Steadiness& steadiness,
                              std::span<const Row> rows, const Column* dates) {
  const Column* id =
      key.size() == 1 && names_things(*sample.columns()[key[0]].column) ? sample.columns()[key[0]].column : nullptr;
  const std::optional<double> fewest_each = fewest_rows_each(steadiness, id, key.size());
  if (!fewest_each) return std::nullopt;
  Units units;
  std::vector<Column> columns;
  for (const std::size_t place : key) {
    columns.push_back(*sample.columns()[place].column);
    units.columns.push_back(columns.back().name());
  }
  units.groups = key.size() == 1 ? groups_by(columns[0]) : groups_alike_in(columns);
  const double rows_each =
      static_cast<double>(rows.size()) / static_cast<double>(count_groups(group_codes(units.groups, rows)));
  if (!steadiness.target_is_fixed && come_back(units, rows_each, dates)) return std::nullopt;
  if (rows_each < *fewest_each) return std::nullopt;
  if (id) units.ids = units.columns;
  return units;
}

/// Whole numbers that run on with few gaps number the units, whatever their heading.
bool numbers_the_units(const Column& column, const Units& units) {
  constexpr std::size_t more_than_years_or_ages = 200;
  if (!holds_whole_numbers(column) || std::ranges::any_of(column.numbers(), is_blank)) return false;
  const auto [least, most] = std::ranges::minmax(column.numbers());
  const std::size_t count = count_groups(units.groups);
  return count > more_than_years_or_ages && most - least < 2 * static_cast<double>(count);
}

}  // namespace

std::optional<Units> find_units(const CodedSample& sample, std::span<const Row> rows, const Column* dates) {
  const std::vector<CodedColumn>& columns = sample.columns();
  std::vector<Steadiness> steadiness(columns.size());
  parallel_for(columns.size(), [&](std::size_t place) { steadiness[place] = steadiness_within_column(sample, place); });
  // The coarsest units hold the finer ones.
  Rows order = all_rows(columns.size());
  std::ranges::stable_sort(order, {}, [&](Row place) { return columns[place].counts.size(); });

  std::optional<Units> by_id;
  std::optional<Units> by_number;
  for (const Row place : order) {
    std::optional<Units> units = units_by(sample, {place}, steadiness[place], rows, dates);
    if (!units) continue;
    if (numbers_the_units(*columns[place].column, *units)) units->ids = units->columns;
    std::optional<Units>& found = units->ids.empty() ? by_number : by_id;
    if (found) {
      append(found->ids, units->ids);
    } else {
      found = std::move(units);
    }
  }
  if (by_id) return by_id;
  if (const Key key = identifying_columns(sample); !key.empty()) {
    const Pairs pairs = pair_up(sample.ranks(key), sample.improbable_places(key));
    if (std::optional<Units> units = units_by(sample, key, steadiness_within(sample, key, pairs), rows, dates))
      return units;
  }
  return by_number;
}

}  // namespace assay::study
