#include "core/boosting/findings/levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/wording.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

constexpr std::string_view blank_name = "(blank)";

/// To six digits and without separators, so that years read as years and neighbours stay apart.
std::string number_in_words(const Column& column, double number) {
  if (column.type() == ColumnType::DateTime) return in_words(number, NumberStyle::Date);
  return std::abs(number) >= 1e5 && std::abs(number) < 1e15 ? in_words(number) : fmt::format("{:g}", number);
}

template <class LevelOf>
Levels sort_rows(Names names, const Column& column, std::span<const Row> rows, LevelOf level_of) {
  Levels levels{.names = std::move(names)};
  const std::size_t blank_level = levels.names.size();
  levels.of_row.reserve(rows.size());
  for (const Row row : rows) {
    levels.of_row.push_back(static_cast<std::uint8_t>(column.is_blank_at(row) ? blank_level : level_of(row)));
  }
  if (contains(levels.of_row, blank_level)) levels.names.emplace_back(blank_name);
  return levels;
}

Levels commonest_levels(const Column& column, std::span<const Row> rows, std::size_t most) {
  const auto code_of = [&](Row row) { return static_cast<std::size_t>(column.codes()[row]); };
  std::vector<std::uint32_t> counts(column.levels().size());
  std::vector<std::size_t> present;
  for (const Row row : rows) {
    if (!column.is_blank_at(row) && counts[code_of(row)]++ == 0) present.push_back(code_of(row));
  }
  // One level left over takes no more room under its own name.
  const std::size_t named = present.size() == most + 1 ? present.size() : std::min(most, present.size());
  std::ranges::partial_sort(present, present.begin() + static_cast<std::ptrdiff_t>(named), std::greater(),
                            [&](std::size_t code) { return std::pair(counts[code], code); });
  Names names;
  std::vector<std::uint8_t> places(counts.size(), static_cast<std::uint8_t>(named));
  for (std::size_t i = 0; i < named; ++i) {
    places[present[i]] = static_cast<std::uint8_t>(i);
    names.push_back(column.levels()[present[i]]);
  }
  if (named < present.size()) names.push_back(fmt::format("({})", counted(present.size() - named, "other")));
  return sort_rows(std::move(names), column, rows, [&](Row row) { return std::size_t{places[code_of(row)]}; });
}

/// The highest number of each band but the last.
std::vector<double> fifths_of(const Column& column, std::span<const Row> rows) {
  constexpr std::size_t sample_size = 20'000;
  std::vector<double> sample;
  for (const Row row : learn::spread_sample(rows, sample_size)) {
    if (!column.is_blank_at(row)) sample.push_back(column.local_time(row));
  }
  std::ranges::sort(sample);
  std::set<double> cuts;
  for (std::size_t fifth = 1; fifth < 5 && !sample.empty(); ++fifth) {
    const double cut = sample[(sample.size() * fifth - 1) / 5];
    if (cut < sample.back()) cuts.insert(cut);
  }
  return {cuts.begin(), cuts.end()};
}

Levels number_levels(const Column& column, std::span<const Row> rows, std::size_t most) {
  std::set<double> distinct;
  for (std::size_t i = 0; i < rows.size() && distinct.size() <= most; ++i) {
    if (!column.is_blank_at(rows[i])) distinct.insert(column.local_time(rows[i]));
  }
  const bool few = distinct.size() <= most;
  const std::vector<double> cuts = few ? std::vector(distinct.begin(), distinct.end()) : fifths_of(column, rows);
  Names names;
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    const std::string value = number_in_words(column, cuts[i]);
    if (few) {
      names.push_back(value);
    } else {
      names.push_back(i == 0 ? "up to " + value
                             : fmt::format("over {} to {}", number_in_words(column, cuts[i - 1]), value));
    }
  }
  if (!few) names.push_back(cuts.empty() ? "any value" : "over " + number_in_words(column, cuts.back()));
  return sort_rows(std::move(names), column, rows, [&](Row row) {
    return static_cast<std::size_t>(std::ranges::lower_bound(cuts, column.local_time(row)) - cuts.begin());
  });
}

}  // namespace

Levels levels_of(const Column& column, std::span<const Row> rows, std::size_t most) {
  return column.is_category() ? commonest_levels(column, rows, most) : number_levels(column, rows, most);
}

std::string cell_in_words(const Column& column, Row row) {
  if (column.is_blank_at(row)) return std::string(blank_name);
  return column.is_category() ? column.text(row) : number_in_words(column, column.local_time(row));
}

}  // namespace assay::boosting
