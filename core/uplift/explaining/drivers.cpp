#include "core/uplift/explaining/drivers.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/base/parallel.h"
#include "core/evaluate/explaining.h"
#include "core/learn/sampling.h"
#include "core/uplift/explaining/rules.h"

namespace assay::uplift {
namespace {

constexpr std::size_t most_drivers = 12;

struct Group {
  std::string label;
  Places places;
};

/// Round values that part the numbers into about fifths.
std::vector<double> cuts_at_fifths(const Column& column, const Sample& sample) {
  constexpr std::size_t parts = 5;
  std::vector<double> values;
  for (const Row row : learn::spread_sample(sample.rows, 10'000)) {
    if (!column.is_blank_at(row)) values.push_back(column.numbers()[row]);
  }
  std::ranges::sort(values);
  std::vector<double> cuts;
  for (std::size_t part = 1; part < parts && !values.empty(); ++part) {
    auto above = std::ranges::upper_bound(values, values[values.size() * part / parts]);
    if (above == values.end()) above = std::ranges::lower_bound(values, values.back());
    if (above == values.begin()) continue;
    // Any cut in the next fiftieth of the values will do, and a round one reads better.
    const double limit = above[std::min(std::ssize(values) / 50, values.end() - above - 1)];
    const double cut = column.type() == ColumnType::Number ? roundest_between(*(above - 1), limit) : *(above - 1);
    if (cuts.empty() || cut > cuts.back()) cuts.push_back(cut);
  }
  return cuts;
}

/// The last group is the blanks.
std::vector<Group> groups_of_numbers(const Column& column, const Sample& sample) {
  const std::vector<double> cuts = cuts_at_fifths(column, sample);
  const auto value_at = [&](std::uint32_t place) { return column.numbers()[sample.rows[place]]; };
  std::vector<Group> groups(cuts.size() + 2);
  for (std::uint32_t place = 0; place < sample.size(); ++place) {
    const double value = value_at(place);
    const auto cuts_below = static_cast<std::size_t>(std::ranges::lower_bound(cuts, value) - cuts.begin());
    (is_blank(value) ? groups.back() : groups[cuts_below]).places.push_back(place);
  }
  for (std::size_t i = 0; i <= cuts.size(); ++i) {
    Group& group = groups[i];
    if (group.places.empty()) continue;
    const auto [low, high] = std::ranges::minmax(group.places | std::views::transform(value_at));
    if (low == high) {
      group.label = bound_in_words(column, low);
    } else if (cuts.empty()) {
      group.label = "not blank";
    } else if (i == 0) {
      group.label = "up to " + bound_in_words(column, cuts[i]);
    } else {
      group.label = "over " + bound_in_words(column, cuts[i - 1]);
      if (i < cuts.size()) group.label += " to " + bound_in_words(column, cuts[i]);
    }
  }
  return groups;
}

/// The commonest levels in the order of their names, then the others, then the blanks.
std::vector<Group> groups_of_levels(const Column& column, const Sample& sample) {
  constexpr std::size_t most_levels = 8;
  std::vector<std::size_t> counts(column.levels().size());
  for (const Row row : sample.rows) {
    if (!column.is_blank_at(row)) ++counts[static_cast<std::size_t>(column.codes()[row])];
  }
  Rows shown = all_rows(counts.size());
  std::ranges::stable_sort(shown, std::greater(), [&](Row level) { return counts[level]; });
  shown.resize(std::min(shown.size(), most_levels));
  std::ranges::sort(shown, {}, [&](Row level) { return column.levels()[level]; });

  std::vector<Group> groups;
  std::vector<std::size_t> group_of(counts.size(), shown.size());
  for (const Row level : shown) {
    group_of[level] = groups.size();
    groups.push_back({column.levels()[level]});
  }
  groups.push_back({"(others)"});
  groups.emplace_back();
  for (std::uint32_t place = 0; place < sample.size(); ++place) {
    const Code code = column.codes()[sample.rows[place]];
    (code == blank_code ? groups.back() : groups[group_of[static_cast<std::size_t>(code)]]).places.push_back(place);
  }
  return groups;
}

std::vector<Band> bands_across(const Column& column, const Sample& sample, std::span<const float> scores) {
  std::vector<Group> groups =
      column.is_category() ? groups_of_levels(column, sample) : groups_of_numbers(column, sample);
  groups.back().label = "(blank)";
  std::vector<Band> bands;
  for (const Group& group : groups) {
    if (group.places.empty()) continue;
    double sum = 0;
    for (const std::uint32_t place : group.places) sum += scores[sample.rows[place]];
    bands.push_back({group.label, effect_among(sample, group.places), sum / static_cast<double>(group.places.size())});
  }
  return bands;
}

}  // namespace

std::vector<Driver> find_drivers(const Scorer& scorer, const learn::Features& features, const Table& table,
                                 const Sample& sample, std::span<const float> scores, const Progress& progress) {
  constexpr double seconds_to_spend = 0.2;
  const double affordable = std::clamp(seconds_to_spend / scorer.explanation_cost(features), 200.0, 1'000.0);
  const Rows rows = learn::spread_sample(sample.rows, static_cast<std::size_t>(affordable));
  std::vector<Driver> drivers;
  for (const Estimate& importance : evaluate::importances_of(scorer.explain(features, rows, progress))) {
    drivers.push_back({features.encoding().columns[drivers.size()].name, importance.value});
  }
  std::ranges::stable_sort(drivers, std::greater(), &Driver::importance);
  drivers.resize(std::min(drivers.size(), most_drivers));
  parallel_for(drivers.size(), [&](std::size_t i) {
    progress.check();
    drivers[i].bands = bands_across(table.column(drivers[i].feature), sample, scores);
  });
  return drivers;
}

}  // namespace assay::uplift
