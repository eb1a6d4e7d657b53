#include "core/learn/features/encoding.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"
#include "core/learn/numeric/moments.h"
#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

constexpr std::size_t rows_for_cuts = 100'000;
constexpr std::size_t levels_in_an_input = most_bins - 2;
constexpr std::size_t most_level_inputs = 16;

struct Run {
  double value = 0;
  std::size_t count = 0;
};

std::vector<Run> runs_of(std::vector<double> values) {
  boost::sort::pdqsort_branchless(values.begin(), values.end());
  std::vector<Run> runs;
  for (const double value : values) {
    if (runs.empty() || runs.back().value != value) runs.push_back({value, 0});
    ++runs.back().count;
  }
  return runs;
}

/// Halfway, unless the two are neighbouring doubles and halfway rounds up.
double cut_between(double low, double high) {
  const double middle = std::midpoint(low, high);
  return middle < high ? middle : low;
}

/// Bins of about equal counts. A value that would fill a bin gets its own, and the others share what is left.
std::vector<double> cuts_for(const std::vector<double>& values, std::size_t most) {
  const std::size_t bins = std::min(most, std::clamp<std::size_t>(values.size() / 4, 64, most_bins - 1));
  const std::vector<Run> runs = runs_of(values);
  const auto is_common = [&](const Run& run) { return runs.size() <= bins || run.count * bins >= values.size(); };
  double rows_left = 0;
  auto bins_left = static_cast<double>(bins);
  for (const Run& run : runs) {
    if (is_common(run)) {
      bins_left -= 1;
    } else {
      rows_left += static_cast<double>(run.count);
    }
  }

  std::vector<double> cuts;
  double filled = 0;
  for (std::size_t i = 0; i + 1 < runs.size() && cuts.size() + 1 < bins; ++i) {
    if (!is_common(runs[i])) {
      filled += static_cast<double>(runs[i].count);
      if (filled * bins_left < rows_left && !is_common(runs[i + 1])) continue;
      rows_left -= std::exchange(filled, 0);
      bins_left -= 1;
    }
    cuts.push_back(cut_between(runs[i].value, runs[i + 1].value));
  }
  return cuts;
}

Input ordered_input(Reading reading, const std::vector<double>& values, std::size_t bins) {
  const Spread spread = mean_and_deviation(values);
  return {.reading = reading, .cuts = cuts_for(values, bins), .centre = spread.centre, .scale = spread.scale};
}

std::vector<Input> number_inputs(const Column& column, const SourceColumn& source, std::span<const Row> sample,
                                 std::size_t bins) {
  std::vector<Reading> readings = {Reading::Number};
  if (column.type() == ColumnType::DateTime) {
    readings = {Reading::Number, Reading::Month, Reading::MonthDay, Reading::Weekday, Reading::Hour};
  }
  std::vector<Input> inputs;
  for (const Reading reading : readings) {
    std::vector<double> values;
    for (const Row row : sample) {
      if (!column.is_blank_at(row)) values.push_back(read_number(reading, source, column, row));
    }
    Input input = ordered_input(reading, values, bins);
    if (inputs.empty() || !input.cuts.empty()) inputs.push_back(std::move(input));
  }
  return inputs;
}

std::vector<Input> level_inputs(const Column& column, std::span<const Row> rows, std::span<const Row> sample,
                                SourceColumn& source) {
  std::vector<std::uint32_t> counts(column.levels().size());
  for (const Row row : rows) {
    if (!column.is_blank_at(row)) ++counts[column.codes()[row]];
  }
  Rows order = all_rows(counts.size());
  std::erase_if(order, [&](Row code) { return counts[code] == 0; });
  std::ranges::sort(order, [&](Row a, Row b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : column.levels()[a] < column.levels()[b];
  });
  for (const Row code : order) {
    source.levels.push_back(column.levels()[code]);
    source.counts.push_back(counts[code]);
  }

  // Among many levels, those seen once are pooled: together they show what to expect of a new one.

  const std::size_t repeated = std::ranges::count_if(source.counts, [](std::uint32_t count) { return count > 1; });
  const std::size_t kept =
      std::min(source.has_many_levels() ? repeated : order.size(), levels_in_an_input * most_level_inputs);
  std::vector<Input> inputs;
  for (std::size_t first = 0; first < kept || inputs.empty(); first += levels_in_an_input) {
    inputs.push_back({.reading = Reading::Levels,
                      .first_level = static_cast<std::uint32_t>(first),
                      .level_count = static_cast<std::uint32_t>(std::min(levels_in_an_input, kept - first))});
  }
  if (order.size() > levels_in_an_input) {
    std::vector<double> values;
    for (const Row row : sample) {
      if (!column.is_blank_at(row)) values.push_back(read_number(Reading::LevelCount, counts[column.codes()[row]]));
    }
    inputs.push_back(ordered_input(Reading::LevelCount, values, most_bins));
  }
  return inputs;
}

double read_date(Reading reading, double seconds) {
  constexpr double day_length = 86'400;
  constexpr double furthest_day = 3'000'000;  // within the calendar's range
  const double whole_days = std::floor(seconds / day_length);
  if (reading == Reading::Hour) return std::floor((seconds - whole_days * day_length) / 3'600);
  const std::chrono::sys_days day{std::chrono::days{std::lround(std::clamp(whole_days, -furthest_day, furthest_day))}};
  if (reading == Reading::Weekday) return std::chrono::weekday{day}.iso_encoding();
  const std::chrono::year_month_day date{day};
  return reading == Reading::Month ? static_cast<unsigned>(date.month()) : static_cast<unsigned>(date.day());
}

/// On a wide, short table a tree's time goes to scanning bins of a row or two, in histograms that outgrow the cache.
std::size_t bins_worth_scanning(std::size_t rows, std::size_t columns) {
  constexpr std::size_t bins_in_cache = 32'768;
  constexpr std::size_t rows_in_a_bin = 64;
  constexpr std::size_t fewest_bins = 32;
  return std::max({fewest_bins, bins_in_cache / std::max<std::size_t>(columns, 1), rows / rows_in_a_bin});
}

}  // namespace

Names Encoding::names() const {
  Names all;
  for (const SourceColumn& column : columns) all.push_back(column.name);
  return all;
}

Encoding learn_encoding(const Table& table, const Names& columns, std::span<const Row> rows, const Progress& progress,
                        std::size_t number_bins) {
  const Rows sample = spread_sample(rows, rows_for_cuts);
  number_bins = std::min(number_bins, bins_worth_scanning(rows.size(), columns.size()));
  Encoding encoding{.columns = std::vector<SourceColumn>(columns.size())};
  std::vector<std::vector<Input>> inputs(columns.size());
  parallel_for(columns.size(), [&](std::size_t index) {
    progress.check();
    const Column& column = table.column(columns[index]);
    SourceColumn& source = encoding.columns[index];
    const bool had_blanks = std::ranges::any_of(rows, [&](Row row) { return column.is_blank_at(row); });
    source = {.name = column.name(), .type = column.type(), .had_blanks = had_blanks, .reads_own_clocks = true};
    inputs[index] = column.is_category() ? level_inputs(column, rows, sample, source)
                                         : number_inputs(column, source, sample, number_bins);
  });
  for (std::uint32_t index = 0; index < columns.size(); ++index) {
    for (Input& input : inputs[index]) {
      input.column = index;
      encoding.inputs.push_back(std::move(input));
    }
  }
  return encoding;
}

double read_number(Reading reading, double cell) {
  if (reading == Reading::Number || is_blank(cell)) return cell;
  return reading == Reading::LevelCount ? std::log(std::max(cell, 1.0)) : read_date(reading, cell);
}

}  // namespace assay::learn
