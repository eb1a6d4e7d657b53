#include "core/explore/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/explore/column_axis.h"
#include "core/explore/ordering.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_discrete_numbers = 10;

std::optional<std::vector<double>> few_values(const Column& column) {
  if (column.type() != ColumnType::Number) return std::nullopt;
  std::vector<double> values;
  for (const double number : column.numbers()) {
    if (is_blank(number) || contains(values, number)) continue;
    if (values.size() == most_discrete_numbers) return std::nullopt;
    values.push_back(number);
  }
  std::ranges::sort(values);
  return values;
}

template <class ClassOf>
Classes classify(const Column& column, Names names, ClassOf class_of) {
  const std::size_t blanks = names.size();
  Classes classes{.names = std::move(names),
                  .of_row = std::vector<std::uint8_t>(column.size()),
                  .sizes = std::vector<double>(blanks + 1)};
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::size_t own = column.is_blank_at(row) ? blanks : static_cast<std::size_t>(class_of(row));
    classes.of_row[row] = static_cast<std::uint8_t>(own);
    ++classes.sizes[own];
  }
  if (classes.sizes.back() > 0) classes.names.emplace_back(blank_class_name);
  classes.sizes.resize(classes.count());
  return classes;
}

Classes commonest_levels(const Column& column, std::size_t most) {
  const Names& levels = column.levels();
  Rows counts(levels.size());
  for (const Code code : column.codes()) {
    if (code != blank_code) ++counts[static_cast<std::size_t>(code)];
  }
  const std::size_t shown = levels.size() <= most ? levels.size() : most - 1;
  Rows order = all_rows(levels.size());
  std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(shown), [&](Row one, Row other) {
    return std::pair(counts[other], one) < std::pair(counts[one], other);
  });
  // Values that hold numbers, such as bands and sizes, are read in the order of those numbers.
  if (shown == levels.size() && std::ranges::all_of(levels, has_digit)) {
    // The Bands step lists its levels in order, which sorting as text would spoil for decimals and negatives.
    const bool are_bands = shown > 0 && levels.front().starts_with("under ");
    order = are_bands ? all_rows(shown) : sorted_rows(Column::of_texts({}, levels), order, Direction::Ascending);
  }
  Names names;
  std::vector<std::uint8_t> class_of_level(levels.size(), static_cast<std::uint8_t>(shown));
  for (std::size_t i = 0; i < shown; ++i) {
    names.push_back(levels[order[i]]);
    class_of_level[order[i]] = static_cast<std::uint8_t>(i);
  }
  if (shown < levels.size()) names.push_back("(" + counted(levels.size() - shown, "other") + ")");
  return classify(column, std::move(names),
                  [&](std::size_t row) { return class_of_level[static_cast<std::size_t>(column.codes()[row])]; });
}

/// The lowest value of each range after the first.
std::vector<double> range_starts(const Column& column, std::size_t most) {
  std::vector<double> sample;
  for (const Row row : sample_of(column.size(), 100'000)) {
    if (!column.is_blank_at(row)) sample.push_back(column.numbers()[row]);
  }
  std::ranges::sort(sample);
  std::vector<double> starts;
  for (std::size_t i = 1; i < most && !sample.empty(); ++i) {
    auto start = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() * i / most);
    if (*start == sample.front()) start = std::ranges::upper_bound(sample, *start);  // a heap of zeros stands alone
    if (start != sample.end() && (starts.empty() || *start > starts.back())) starts.push_back(*start);
  }
  return starts;
}

Classes ranges_of(const Column& column, std::size_t most) {
  const std::vector<double> starts = range_starts(column, most);
  const auto words = [&](double number) { return in_words(number, style_of(column)); };
  Names names{starts.empty() ? "any" : "under " + words(starts.front())};
  for (std::size_t i = 0; i < starts.size(); ++i) {
    names.push_back(words(starts[i]) + (i + 1 < starts.size() ? " to under " + words(starts[i + 1]) : " and over"));
  }
  Classes classes = classify(column, std::move(names), [&](std::size_t row) {
    return std::ranges::upper_bound(starts, column.numbers()[row]) - starts.begin();
  });
  classes.centres.resize(classes.count());
  for (std::size_t row = 0; row < column.size(); ++row) {
    classes.centres[classes.of_row[row]] += column.numbers()[row] / classes.sizes[classes.of_row[row]];
  }
  return classes;
}

}  // namespace

bool is_discrete(const Column& column) { return column.is_category() || few_values(column).has_value(); }

Classes classes_of(const Column& column, std::size_t most) {
  if (column.is_category()) return commonest_levels(column, most);
  const auto values = few_values(column);
  if (!values) return ranges_of(column, most);
  Names names;
  for (const double value : *values) names.push_back(fmt::format("{:.15g}", value));
  return classify(column, std::move(names), [&](std::size_t row) {
    return std::ranges::count_if(*values, [&](double value) { return value < column.numbers()[row]; });
  });
}

Classes one_class(std::string name, std::size_t rows) {
  return {.names = {std::move(name)}, .of_row = std::vector<std::uint8_t>(rows), .sizes = {static_cast<double>(rows)}};
}

}  // namespace assay::explore
