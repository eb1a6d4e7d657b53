#include "core/uplift/explaining/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/wording.h"

namespace assay::uplift {
namespace {

/// What the rows on one side of a split hold.
struct SideContents {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  std::set<learn::Bin> bins;  ///< without the blank one
  bool has_blanks = false;
};

std::string subject_of(const learn::Input& input, const std::string& name) {
  switch (input.reading) {
    case learn::Reading::Month:
      return "the month of " + name;
    case learn::Reading::MonthDay:
      return "the day of the month of " + name;
    case learn::Reading::Weekday:
      return fmt::format("the weekday of {} (Monday is 1)", name);
    case learn::Reading::Hour:
      return "the hour of " + name;
    default:
      return name;
  }
}

std::string levels_in_words(const SideContents& side, const learn::Input& input, const learn::SourceColumn& source) {
  constexpr std::size_t most_listed = 5;
  constexpr learn::Bin others_bin = 1;  // the named levels follow it
  Names levels;
  for (const learn::Bin bin : side.bins) {
    if (bin > others_bin) levels.push_back(in_quotes(source.levels[input.first_level + bin - others_bin - 1]));
  }
  if (levels.size() > most_listed + 1) {
    const std::string rest = fmt::format("one of {} more", levels.size() - most_listed);
    levels.resize(most_listed);
    levels.push_back(rest);
  }
  if (side.bins.contains(others_bin)) levels.emplace_back("another value");
  return joined(levels, " or ");
}

std::string range_in_words(const std::array<SideContents, 2>& sides, bool left, const learn::Input& input,
                           const Column& column) {
  if (sides[left ? 1 : 0].bins.empty()) return "not blank";
  if (input.reading == learn::Reading::LevelCount) return left ? "a rarer value" : "a commoner value";
  const SideContents& own = sides[left ? 0 : 1];
  const bool dates = column.type() == ColumnType::DateTime && input.reading == learn::Reading::Number;
  const auto text = [&](double bound) {
    return input.reading == learn::Reading::Number ? bound_in_words(column, bound) : in_words(bound);
  };
  if (own.low == own.high) return text(own.low);
  if (dates) return (left ? "up to " : "after ") + text(sides[0].high);
  return (left ? "at most " : "over ") + text(roundest_between(sides[0].high, sides[1].low));
}

}  // namespace

double roundest_between(double low, double high) {
  if (low <= 0 && high > 0) return 0;
  const int leading = static_cast<int>(std::floor(std::log10(std::max(std::abs(low), std::abs(high)))));
  for (int place = leading; place > leading - 15; --place) {
    // Dividing by a power of ten is exact where multiplying by its inverse is not.
    const double power = std::pow(10.0, std::abs(place));
    const double round = place >= 0 ? std::ceil(low / power) * power : std::ceil(low * power) / power;
    if (round >= low && round < high) return round;
  }
  return low;
}

std::string bound_in_words(const Column& column, double bound) {
  if (column.type() == ColumnType::DateTime) return in_words(bound, NumberStyle::Date);
  return fmt::format("{}", bound);
}

std::array<std::string, 2> split_in_words(const learn::Tree& tree, std::size_t node, const learn::Features& features,
                                          const Table& table, std::span<const Row> rows) {
  const learn::Input& input = features.encoding().inputs[tree.inputs[node]];
  const learn::SourceColumn& source = features.encoding().columns[input.column];
  const Column& column = table.column(source.name);
  std::array<SideContents, 2> sides;
  for (const Row row : rows) {
    const learn::Bin bin = features.bins().input(tree.inputs[node])[row];
    SideContents& side = sides[tree.goes_left(node, bin) ? 0 : 1];
    side.has_blanks |= bin == learn::blank_bin;
    if (bin == learn::blank_bin) continue;
    side.bins.insert(bin);
    if (column.is_category()) continue;
    const double number = learn::read_number(input.reading, source, column, row);
    side.low = std::min(side.low, number);
    side.high = std::max(side.high, number);
  }
  const auto words = [&](bool left) {
    const SideContents& side = sides[left ? 0 : 1];
    if (side.bins.empty()) return source.name + " is blank";
    return fmt::format(
        "{} is {}{}", subject_of(input, source.name),
        input.is_category() ? levels_in_words(side, input, source) : range_in_words(sides, left, input, column),
        side.has_blanks ? " or blank" : "");
  };
  return {words(true), words(false)};
}

}  // namespace assay::uplift
