#include "core/explore/tabulate/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/explore/column_use.h"
#include "core/explore/ordering.h"
#include "core/explore/tabulate/periods.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

struct KeptKeys {
  Rows keys;
  std::size_t others = 0;
  bool has_blanks = false;
};

/// In ascending order. A single other is kept too, for its name says more than "1 other".
KeptKeys heaviest_keys(std::span<const Code> keys, std::size_t key_count, const ClassChoices& choices) {
  Rows counts(key_count + 1);  // the blanks come first
  for (const Code key : keys) ++counts[static_cast<std::size_t>(key - blank_code)];
  KeptKeys kept{.has_blanks = counts[0] > 0};
  for (Row key = 0; key < key_count; ++key) {
    if (counts[key + 1] > 0) kept.keys.push_back(key);
  }
  if (kept.keys.size() <= choices.most_values + 1) return kept;

  std::vector<double> sums(counts.size());
  for (std::size_t row = 0; row < choices.weights.size(); ++row) {
    if (!is_blank(choices.weights[row])) sums[static_cast<std::size_t>(keys[row] - blank_code)] += choices.weights[row];
  }
  const auto weight = [&](Row key) { return std::tuple(std::abs(sums[key + 1]), counts[key + 1], ~key); };
  std::ranges::nth_element(kept.keys, kept.keys.begin() + static_cast<std::ptrdiff_t>(choices.most_values),
                           std::greater(), weight);
  kept.others = kept.keys.size() - choices.most_values;
  kept.keys.resize(choices.most_values);
  std::ranges::sort(kept.keys);
  return kept;
}

/// `labels` name the kept keys, and gain the leftovers.
Classes keyed_classes(std::span<const Code> keys, std::size_t key_count, const KeptKeys& kept, ClassLabels labels) {
  std::vector<ClassIndex> class_of(key_count + 1, static_cast<ClassIndex>(kept.keys.size()));
  for (std::size_t i = 0; i < kept.keys.size(); ++i) class_of[kept.keys[i] + 1] = static_cast<ClassIndex>(i);
  labels.has_others = kept.others > 0;
  if (labels.has_others) labels.names.push_back("(" + counted(kept.others, "other") + ")");
  class_of[0] = static_cast<ClassIndex>(labels.count());
  if (kept.has_blanks) labels.names.emplace_back(blank_class_name);
  labels.leftovers = labels.count() - kept.keys.size();
  return {std::move(labels), for_every_row<ClassIndex>(keys.size(), [&](std::size_t row) {
            return class_of[static_cast<std::size_t>(keys[row] - blank_code)];
          })};
}

/// The place of each level among the months or the days of the week, if all are one or the other.
std::optional<std::vector<double>> calendar_places(const Names& levels) {
  for (const std::span<const std::string_view> calendar :
       {std::span<const std::string_view>(month_names), std::span<const std::string_view>(weekday_names)}) {
    std::vector<double> places;
    for (const std::string& level : levels) {
      const auto found = std::ranges::find_if(calendar, [&](std::string_view name) {
        return level.size() >= 3 && ascii_lower(name).starts_with(ascii_lower(level));
      });
      if (found == calendar.end()) break;
      places.push_back(static_cast<double>(found - calendar.begin()));
    }
    if (places.size() == levels.size()) return places;
  }
  return std::nullopt;
}

Classes level_classes(const Column& column, const ClassChoices& choices) {
  const Names& levels = column.levels();
  KeptKeys kept = heaviest_keys(column.codes(), levels.size(), choices);
  ClassLabels labels{.title = column.name(), .is_ordered = column.level_order() == LevelOrder::Meaningful};
  if (!labels.is_ordered) {
    Names names;
    for (const Row key : kept.keys) names.push_back(levels[key]);
    const auto places = calendar_places(names);
    // Sizes and bands, which hold numbers, are read in the order of those numbers.
    labels.is_ordered = places || (kept.others == 0 && names.size() <= 12 && std::ranges::all_of(names, has_digit));
    Rows order = sorted_rows(places ? Column::of_numbers({}, *places) : Column::of_texts({}, names),
                             all_rows(names.size()), Direction::Ascending);
    for (Row& place : order) place = kept.keys[place];
    kept.keys = std::move(order);
  }
  for (const Row key : kept.keys) labels.names.push_back(levels[key]);
  return keyed_classes(column.codes(), levels.size(), kept, std::move(labels));
}

template <class KeyOf, class NumberOf>
Classes number_classes(const Column& column, std::size_t key_count, KeyOf key_of, NumberOf number_of,
                       const ClassChoices& choices) {
  const auto numbers = column.numbers();
  const std::vector<Code> keys = for_every_row<Code>(numbers.size(), [&](std::size_t row) {
    return is_blank(numbers[row]) ? blank_code : static_cast<Code>(key_of(numbers[row]));
  });
  const KeptKeys kept = heaviest_keys(keys, key_count, choices);
  ClassLabels labels{.title = column.name(), .is_ordered = use_of(column) != ColumnUse::Identifier};
  for (const Row key : kept.keys) {
    labels.names.push_back(fmt::format("{}", number_of(key)));
    if (labels.is_ordered) labels.positions.push_back(number_of(key));
  }
  return keyed_classes(keys, key_count, kept, std::move(labels));
}

std::vector<double> ascending_values(const Column& column) {
  constexpr std::size_t most_looked_up = 32;
  std::vector<double> values;
  for (const double number : column.numbers()) {
    if (!is_blank(number) && (values.size() > most_looked_up || !contains(values, number))) values.push_back(number);
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

Classes value_classes(const Column& column, const ClassChoices& choices) {
  if (column.type() != ColumnType::Number) return level_classes(column.as_category(), choices);
  const Extremes ends = extremes_of(column);
  const double span = ends.max - ends.min;
  if (span <= 2 * static_cast<double>(column.size()) && comes_in_whole(column.numbers(), 1)) {
    return number_classes(
        column, static_cast<std::size_t>(span) + 1, [&](double number) { return number - ends.min; },
        [&](Row key) { return ends.min + key; }, choices);
  }
  const std::vector<double> values = ascending_values(column);
  return number_classes(
      column, values.size(), [&](double number) { return count_up_to(values, number) - 1; },
      [&](Row key) { return values[key]; }, choices);
}

Classes classes_of(const Column& column, const ClassChoices& choices) {
  const ColumnUse use = use_of(column);
  if (use == ColumnUse::Time) return period_classes(column, choices);
  return use == ColumnUse::Quantity ? range_classes(column, choices) : value_classes(column, choices);
}

Classes combined_classes(std::vector<Classes> parts, const ClassChoices& choices) {
  if (parts.empty()) return {};
  if (parts.size() == 1) return std::move(parts.front());
  const Classes inner = std::move(parts.back());
  parts.pop_back();
  const Classes outer = combined_classes(std::move(parts), choices);
  const std::size_t width = inner.labels.count();
  const std::vector<Code> keys =
      for_every_row<Code>(inner.of_row.size(), [&](std::size_t row) { return outer.at(row) * width + inner.at(row); });
  const KeptKeys kept = heaviest_keys(keys, outer.labels.count() * width, choices);
  ClassLabels labels{.title = outer.labels.title + " and " + inner.labels.title, .is_ordered = true};
  labels.part_titles = outer.labels.parts.empty() ? Names{outer.labels.title} : outer.labels.part_titles;
  labels.part_titles.push_back(inner.labels.title);
  for (const Row key : kept.keys) {
    Names names = outer.labels.parts.empty() ? Names{outer.labels.names[key / width]} : outer.labels.parts[key / width];
    names.push_back(inner.labels.names[key % width]);
    labels.names.push_back(joined(names, " · "));
    labels.parts.push_back(std::move(names));
  }
  Classes classes = keyed_classes(keys, outer.labels.count() * width, kept, std::move(labels));
  if (kept.others > 0) {
    Names names(classes.labels.part_titles.size());
    names.front() = classes.labels.names.back();
    classes.labels.parts.push_back(std::move(names));
  }
  return classes;
}

}  // namespace assay::explore
