#include "core/evaluate/bands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "core/base/wording.h"
#include "core/learn/sampling.h"

namespace assay::evaluate {
namespace {

constexpr std::string_view blank_name = "(blank)";

Bands commonest_levels(const Column& column, std::span<const Row> rows, std::size_t most) {
  std::vector<std::uint32_t> counts(column.levels().size());
  std::vector<std::size_t> present;
  for (const Row row : rows) {
    const auto code = static_cast<std::size_t>(column.codes()[row]);
    if (!column.is_blank_at(row) && counts[code]++ == 0) present.push_back(code);
  }
  // One level left over takes no more room under its own name.
  const std::size_t named = present.size() == most + 1 ? present.size() : std::min(most, present.size());
  std::ranges::partial_sort(present, present.begin() + static_cast<std::ptrdiff_t>(named), std::greater(),
                            [&](std::size_t code) { return std::pair(counts[code], code); });
  Bands bands{.type = ColumnType::Category, .other_levels = static_cast<std::uint32_t>(present.size() - named)};
  for (std::size_t i = 0; i < named; ++i) bands.levels.push_back(column.levels()[present[i]]);
  return bands;
}

/// To the fewest digits that move it by no more than a fraction of `gap`.
double rounded_within(double number, double gap, ColumnType type) {
  if (!(gap > 1e-100 && gap < 1e100)) return number;
  if (type == ColumnType::DateTime) {
    const double step = gap > 86'400 ? 86'400 : 1;
    return std::round(number / step) * step;
  }
  const double digits = std::floor(std::log10(gap / 2));
  const double power = std::pow(10.0, std::abs(digits));
  return digits < 0 ? std::round(number * power) / power : std::round(number / power) * power;
}

std::vector<double> round_quantiles(const Column& column, std::span<const Row> rows, std::size_t parts) {
  constexpr std::size_t sample_size = 4'000;
  std::vector<double> sample;
  for (const Row row : learn::spread_sample(rows, sample_size)) {
    if (!column.is_blank_at(row)) sample.push_back(column.local_time(row));
  }
  if (sample.empty()) return {};
  std::ranges::sort(sample);
  std::set<double> quantiles{sample.back()};
  for (std::size_t part = 1; part < parts; ++part) quantiles.insert(sample[(sample.size() * part - 1) / parts]);
  const std::vector<double> exact(quantiles.begin(), quantiles.end());
  std::set<double> cuts;
  for (std::size_t i = 0; i + 1 < exact.size(); ++i) {
    const double gap = std::min(exact[i + 1] - exact[i], exact[i] - (i == 0 ? sample.front() : exact[i - 1]));
    cuts.insert(rounded_within(exact[i], gap, column.type()));
  }
  return {cuts.begin(), cuts.end()};
}

}  // namespace

std::string Bands::name(std::size_t band) const {
  if (band == blanks()) return std::string(blank_name);
  if (type == ColumnType::Category) {
    if (band < others()) return levels[band];
    return other_levels == 0 ? "(others)" : fmt::format("({})", counted(other_levels, "other"));
  }
  if (band == others()) return cuts.empty() ? "any value" : "over " + number_in_words(type, cuts.back());
  const std::string value = number_in_words(type, cuts[band]);
  if (cuts_are_values) return value;
  return band == 0 ? "up to " + value : fmt::format("over {} to {}", number_in_words(type, cuts[band - 1]), value);
}

std::vector<std::uint8_t> Bands::of_rows(const Column& column, std::span<const Row> rows) const {
  std::unordered_map<std::string_view, std::size_t> named;
  for (const std::string& level : levels) named.emplace(level, named.size());
  std::vector<std::size_t> of_level;
  for (const std::string& level : column.levels()) {
    const auto found = named.find(level);
    of_level.push_back(found == named.end() ? others() : found->second);
  }
  const auto band_of = [&](Row row) {
    if (column.is_blank_at(row)) return blanks();
    if (column.is_category()) return of_level[static_cast<std::size_t>(column.codes()[row])];
    return static_cast<std::size_t>(std::ranges::lower_bound(cuts, column.local_time(row)) - cuts.begin());
  };
  std::vector<std::uint8_t> found(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) found[i] = static_cast<std::uint8_t>(band_of(rows[i]));
  return found;
}

Bands bands_of(const Column& column, std::span<const Row> rows, std::size_t most, std::size_t parts) {
  if (column.is_category()) return commonest_levels(column, rows, most);
  std::set<double> distinct;
  for (std::size_t i = 0; i < rows.size() && distinct.size() <= most; ++i) {
    if (!column.is_blank_at(rows[i])) distinct.insert(column.local_time(rows[i]));
  }
  const bool few = distinct.size() <= most;
  return {.type = column.type(),
          .cuts = few ? std::vector(distinct.begin(), distinct.end()) : round_quantiles(column, rows, parts),
          .cuts_are_values = few};
}

Levels levels_of(const Column& column, std::span<const Row> rows, std::size_t most) {
  const Bands bands = bands_of(column, rows, most, 5);
  Levels levels{.of_row = bands.of_rows(column, rows)};
  std::vector<std::uint8_t> places(bands.size());
  for (const std::uint8_t band : levels.of_row) places[band] = 1;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    if (places[band] == 0) continue;
    places[band] = static_cast<std::uint8_t>(levels.names.size());
    levels.names.push_back(bands.name(band));
  }
  for (std::uint8_t& band : levels.of_row) band = places[band];
  return levels;
}

std::string number_in_words(ColumnType type, double number) {
  if (type == ColumnType::DateTime) return in_words(number, NumberStyle::Date);
  return std::abs(number) >= 1e5 && std::abs(number) < 1e15 ? in_words(number) : fmt::format("{:g}", number);
}

std::string cell_in_words(const Column& column, Row row) {
  if (column.is_blank_at(row)) return std::string(blank_name);
  return column.is_category() ? column.text(row) : number_in_words(column.type(), column.local_time(row));
}

}  // namespace assay::evaluate
