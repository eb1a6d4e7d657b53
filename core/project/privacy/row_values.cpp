#include "core/project/privacy/row_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/analysis/listing_cells.h"

namespace assay {
namespace {

using NumberLists = std::vector<std::vector<double>>;

/// Whether it takes this many significant digits to write. A shorter number equals some cell by chance.
bool needs_digits(double number, std::size_t digits) {
  const std::string shortest = fmt::format("{}", std::abs(number));
  std::string written = shortest.substr(0, shortest.find('e'));
  std::erase(written, '.');
  const std::size_t first = written.find_first_not_of('0');
  return std::isfinite(number) && first != std::string::npos && written.find_last_not_of('0') + 1 - first >= digits;
}

NumberLists numbers_in_series(const Series& series, const XyPlot& plot) {
  if (series.mark != Mark::Points || plot.x.style == NumberStyle::Date) return {series.y};
  return {series.y, series.x};
}

NumberLists numbers_in_plot(const Plot& plot) {
  NumberLists lists;
  if (const auto* curves = std::get_if<XyPlot>(&plot)) {
    for (const Series& series : curves->series) append(lists, numbers_in_series(series, *curves));
  } else if (const auto* bars = std::get_if<BarPlot>(&plot); bars && bars->value.style != NumberStyle::Count) {
    for (const BarSeries& series : bars->series) lists.push_back(series.values);
  }
  return lists;
}

NumberLists numbers_in_listing(const Listing& listing) {
  NumberLists lists;
  for (std::size_t column = 0; column < listing.headings.size(); ++column) {
    if (listing.headings[column].style == NumberStyle::Count) continue;
    std::vector<double>& list = lists.emplace_back();
    for (std::size_t row = 0; row < listing.rows.size(); ++row)
      list.push_back(estimate_in(cell_at(listing, row, column)).value);
  }
  return lists;
}

template <class Visit>
void for_each_fraction(Json& tree, const Visit& visit) {
  if (tree.is_number_float()) visit(tree);
  if (!tree.is_structured()) return;
  for (Json& item : tree) for_each_fraction(item, visit);
}

void empty_long_lists(Json& tree, std::size_t longest) {
  if (tree.is_array() && tree.size() > longest) tree.clear();
  if (!tree.is_structured()) return;
  for (Json& item : tree) empty_long_lists(item, longest);
}

class CellCounts {
 public:
  explicit CellCounts(std::size_t least_rows) : least_rows_(least_rows) {}

  void watch(double number) {
    if (needs_digits(number, fewest_digits)) rows_[number] = 0;
  }

  void watch(const NumberLists& lists) {
    for (const std::vector<double>& list : lists) {
      for (const double number : list) watch(number);
    }
  }

  void count(const Column& column) {
    std::unordered_map<double, std::size_t> own;
    for (const double number : column.numbers()) {
      if (rows_.contains(number)) ++own[number];
    }
    for (const auto& [number, rows] : own) rows_[number] = std::max(rows_[number], rows);
  }

  bool are_mostly_cells(const NumberLists& lists) const {
    return std::ranges::any_of(lists, [this](const std::vector<double>& list) {
      const auto cells = std::ranges::count_if(list, [this](double number) { return is_rare(number); });
      return cells >= 3 && 2 * cells > std::ssize(list);
    });
  }

  /// For a number that stands alone.
  bool is_surely_a_cell(double number) const {
    return is_rare(number) && number != std::floor(number) && needs_digits(number, fewest_digits + 2);
  }

 private:
  static constexpr std::size_t fewest_digits = 3;

  bool is_rare(double number) const {
    const auto found = rows_.find(number);
    return found != rows_.end() && found->second > 0 && found->second < least_rows_;
  }

  std::size_t least_rows_;
  std::unordered_map<double, std::size_t> rows_;  ///< the most that have each number in any one column
};

}  // namespace

std::size_t remove_row_values(Findings& findings, Json& summary, std::span<const Column> columns,
                              std::size_t table_rows, std::size_t least_rows) {
  constexpr std::size_t longest_short_list = 60;
  const std::size_t longest = std::max(table_rows / least_rows, longest_short_list);
  empty_long_lists(summary, longest);
  CellCounts counts(least_rows);
  for (const KeyFigure& figure : findings.key_figures) counts.watch(figure.estimate.value);
  for (const Section& section : findings.sections) {
    for (const KeyFigure& figure : section.key_figures) counts.watch(figure.estimate.value);
    for (const Figure& figure : section.figures) counts.watch(numbers_in_plot(figure.plot));
    for (const Listing& listing : section.listings) counts.watch(numbers_in_listing(listing));
  }
  for_each_fraction(summary, [&](const Json& number) { counts.watch(number.get<double>()); });
  for (const Column& column : columns) counts.count(column);

  const auto is_a_cell = [&](const KeyFigure& figure) { return counts.is_surely_a_cell(figure.estimate.value); };
  std::erase_if(findings.key_figures, is_a_cell);
  std::size_t removed = 0;
  for (Section& section : findings.sections) {
    std::erase_if(section.key_figures, is_a_cell);
    for (Figure& figure : section.figures) {
      auto* plot = std::get_if<XyPlot>(&figure.plot);
      if (!plot) continue;
      std::erase_if(plot->series, [&](const Series& series) {
        return (series.mark == Mark::Points && series.x.size() > longest) ||
               counts.are_mostly_cells(numbers_in_series(series, *plot));
      });
    }
    removed += std::erase_if(section.figures, [&](const Figure& figure) {
      const auto* plot = std::get_if<XyPlot>(&figure.plot);
      return plot ? plot->series.empty() : counts.are_mostly_cells(numbers_in_plot(figure.plot));
    });
    removed += std::erase_if(section.listings, [&](const Listing& listing) {
      return (!listing.size_column && listing.rows.size() > longest) ||
             counts.are_mostly_cells(numbers_in_listing(listing));
    });
    for (Listing& listing : section.listings) {
      for (std::vector<Cell>& row : listing.rows) {
        std::ranges::replace_if(
            row, [&](const Cell& cell) { return counts.is_surely_a_cell(estimate_in(cell).value); }, Cell(blank));
      }
    }
  }
  for_each_fraction(summary, [&](Json& number) {
    if (counts.is_surely_a_cell(number.get<double>())) number = nullptr;
  });
  return removed;
}

}  // namespace assay
