#include "core/explore/tabulate/ranges.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/round_step.h"
#include "core/base/wording.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr double least_logged = 1e-290;

std::vector<double> sorted_sample(const Column& column) {
  std::vector<double> sample;
  for (const Row row : sample_of(column.size(), 50'000)) {
    if (!column.is_blank_at(row)) sample.push_back(column.numbers()[row]);
  }
  std::ranges::sort(sample);
  return sample;
}

/// With every digit that tells it from its neighbours, and without a comma in a year.
std::string edge_in_words(double edge, const Column& column) {
  if (column.type() == ColumnType::DateTime) return in_words(edge, NumberStyle::Date);
  if (std::abs(edge) >= 10'000 && edge == std::floor(edge)) return in_words(edge);
  return fmt::format("{}{:.12g}", edge < 0 ? "−" : "", std::abs(edge));
}

std::string range_in_words(double from, double to, const Column& column, bool is_whole) {
  if (std::isinf(from)) return "under " + edge_in_words(to, column);
  if (std::isinf(to)) return edge_in_words(from, column) + " and over";
  if (!is_whole) return edge_in_words(from, column) + " to under " + edge_in_words(to, column);
  return edge_in_words(from, column) + (to - from > 1 ? " to " + edge_in_words(to - 1, column) : "");
}

/// Bins whose edges are `edge` of successive whole steps. `step` is about that of the lowest number `covered`.
template <class Edge>
Classes stepped_classes(const Column& column, const Extremes& ends, std::pair<double, double> covered, double step,
                        Edge edge, bool is_whole) {
  step = std::floor(step) + 1;
  while (edge(step) > covered.first) --step;
  std::vector<double> edges{edge(step)};
  ClassLabels labels;
  while (edges.back() <= covered.second) {
    const double from = edges.back();
    edges.push_back(edge(++step));
    labels.names.push_back(range_in_words(from, edges.back(), column, is_whole));
    labels.positions.push_back(edge(step - 0.5) - (is_whole ? 0.5 : 0));
  }
  return classes_between(column, ends, edges, std::move(labels));
}

/// Dividing gives the 0.3 that was typed, where three times 0.1 lies above it.
double times_unit(double count, double unit) { return unit < 1 ? count / std::round(1 / unit) : count * unit; }

Classes equal_width_classes(const Column& column, const Extremes& ends, std::size_t wanted) {
  const auto [low, high] = bulk_of(column, ends);
  const double size = high / static_cast<double>(wanted) - low / static_cast<double>(wanted);
  // Whole numbers need whole bins, or some would hold more values than others.
  const bool is_whole = comes_in_whole(column.numbers(), 1);
  const double width = round_step(std::max({size, is_whole ? 1.0 : 1e-300, std::abs(low) * 1e-11}));
  const auto edge = [&](double step) { return times_unit(step, width); };
  return stepped_classes(column, ends, {low, high}, low / width, edge, is_whole);
}

/// Each edge is rounded to three digits.
Classes equal_ratio_classes(const Column& column, const Extremes& ends, std::size_t wanted) {
  const double low = extremes_of(column, least_logged).min;
  const double powers = std::log10(ends.max) - std::log10(low);
  const double width = round_step(std::max(powers / static_cast<double>(wanted), 0.02));
  const auto edge = [&](double step) {
    const double unit = std::pow(10.0, std::floor(step * width) - 2);
    return times_unit(std::round(std::pow(10.0, step * width) / unit), unit);
  };
  return stepped_classes(column, ends, {low, ends.max}, std::log10(low) / width, edge, false);
}

Classes equal_count_classes(const Column& column, const Extremes& ends, std::size_t wanted) {
  std::vector<double> sample = sorted_sample(column);
  if (sample.empty()) sample = {ends.min};
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 1; i < wanted; ++i) {
    const double value = sample[sample.size() * i / wanted];
    // A heap of equal values, such as zeros, stays whole, and takes in a sliver of rows below it.
    const auto heap = std::ranges::equal_range(sample, value);
    const auto below = static_cast<std::size_t>(heap.begin() - sample.begin());
    const bool is_sliver = 4 * wanted * (below - std::min(below, starts.back())) < sample.size();
    const std::size_t place = is_sliver ? below + heap.size() : below;
    if (place > starts.back() && place < sample.size()) starts.push_back(place);
  }
  const bool is_whole = column.type() == ColumnType::Number && comes_in_whole(column.numbers(), 1);
  std::vector<double> edges{ends.min};
  ClassLabels labels;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const bool is_last = i + 1 == starts.size();
    const std::size_t end = is_last ? sample.size() : starts[i + 1];
    const double from = edges.back();
    edges.push_back(is_last ? HUGE_VAL : sample[end]);
    labels.names.push_back(from == ends.max ? edge_in_words(from, column)
                                            : range_in_words(from, edges.back(), column, is_whole));
    labels.positions.push_back(mean(std::span(sample).subspan(starts[i], end - starts[i])));
  }
  return classes_between(column, ends, edges, std::move(labels));
}

}  // namespace

bool comes_in_whole(std::span<const double> numbers, double unit) {
  return std::ranges::all_of(
      numbers, [&](double number) { return is_blank(number) || number / unit == std::floor(number / unit); });
}

Extremes extremes_of(const Column& column, double low, double high) {
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
  bool has_blanks = false;
  for (const double number : column.numbers()) {
    if (number < min && number >= low) min = number;
    if (number > max && number <= high) max = number;
    has_blanks |= is_blank(number);
  }
  return min <= max ? Extremes{min, max, has_blanks} : Extremes{.has_blanks = has_blanks};
}

std::pair<double, double> fences_of(const Column& column) {
  const std::vector<double> sample = sorted_sample(column);
  constexpr std::size_t fewest = 30;
  if (sample.size() < fewest) return {-HUGE_VAL, HUGE_VAL};
  const std::size_t tail = std::max<std::size_t>(sample.size() / 100, 1);
  const double low = sample[tail];
  const double high = sample[sample.size() - 1 - tail];
  if (low == high) return {-HUGE_VAL, HUGE_VAL};
  return {low - 2 * (high - low), high + 2 * (high - low)};
}

std::pair<double, double> bulk_of(const Column& column, const Extremes& ends) {
  const auto [low, high] = fences_of(column);
  if (ends.min >= low && ends.max <= high) return {ends.min, ends.max};
  const Extremes inside = extremes_of(column, low, high);
  return {inside.min, inside.max};
}

Classes classes_between(const Column& column, const Extremes& ends, std::span<const double> edges, ClassLabels labels) {
  const std::size_t proper = labels.count();
  const auto leftover = [&](bool is_needed, std::string name) {
    if (is_needed) labels.names.push_back(std::move(name));
    return labels.count() - 1;
  };
  std::vector<std::size_t> class_after(edges.size() + 1);
  std::iota(class_after.begin() + 1, class_after.end(), 0);
  class_after.front() = leftover(ends.min < edges.front(), "(under " + edge_in_words(edges.front(), column) + ")");
  class_after.back() = leftover(ends.max >= edges.back(), "(" + edge_in_words(edges.back(), column) + " and over)");
  const std::size_t blanks = leftover(ends.has_blanks, std::string(blank_class_name));
  labels.title = column.name();
  labels.is_ordered = true;
  labels.leftovers = labels.count() - proper;
  const auto numbers = column.numbers();
  return {std::move(labels),
          for_every_row<ClassIndex>(numbers.size(),
                                    [&](std::size_t row) {
                                      return is_blank(numbers[row]) ? blanks
                                                                    : class_after[count_up_to(edges, numbers[row])];
                                    }),
          {edges.begin(), edges.end()}};
}

Classes range_classes(const Column& column, const ClassChoices& choices) {
  const Extremes ends = extremes_of(column);
  if (is_blank(ends.min)) return value_classes(column, choices);
  if (choices.cut == Cut::EqualCounts) return equal_count_classes(column, ends, choices.most_ranges);
  if (choices.cut == Cut::EqualRatios && ends.max >= least_logged)
    return equal_ratio_classes(column, ends, choices.most_ranges);
  return equal_width_classes(column, ends, choices.most_ranges);
}

}  // namespace assay::explore
