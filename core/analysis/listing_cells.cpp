#include "core/analysis/listing_cells.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string exact_text(double number, NumberStyle style) {
  if (!std::isfinite(number)) return {};
  return style == NumberStyle::Date ? in_words(number, style) : fmt::format("{}", number);
}

}  // namespace

const Cell& cell_at(const Listing& listing, std::size_t row, std::size_t column) {
  static const Cell empty;
  return column < listing.rows[row].size() ? listing.rows[row][column] : empty;
}

Estimate estimate_in(const Cell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) return {*number};
  const auto* estimate = std::get_if<Estimate>(&cell);
  return estimate ? *estimate : Estimate{};
}

bool holds_numbers(const Listing& listing, std::size_t column) {
  for (std::size_t row = 0; row < listing.rows.size(); ++row) {
    if (!std::holds_alternative<std::string>(cell_at(listing, row, column))) return true;
  }
  return false;
}

Table listing_table(const Listing& listing, std::span<const Row> rows) {
  std::vector<Column> columns;
  std::map<std::string, int> uses;
  const auto add = [&](const std::string& name, const Names& texts) {
    const int use = ++uses[name];
    columns.push_back(Column::of_texts(use == 1 ? name : fmt::format("{} ({})", name, use), texts));
  };
  for (std::size_t column = 0; column < listing.headings.size(); ++column) {
    const auto& [title, style] = listing.headings[column];
    Names values;
    Names lows;
    Names highs;
    for (const Row row : rows) {
      const Cell& cell = cell_at(listing, row, column);
      const Estimate estimate = estimate_in(cell);
      const auto* text = std::get_if<std::string>(&cell);
      values.push_back(text ? *text : exact_text(estimate.value, style));
      lows.push_back(exact_text(estimate.low, style));
      highs.push_back(exact_text(estimate.high, style));
    }
    add(title, values);
    if (!std::ranges::all_of(lows, &std::string::empty)) add(title + ", low", lows);
    if (!std::ranges::all_of(highs, &std::string::empty)) add(title + ", high", highs);
  }
  return Table(std::move(columns));
}

}  // namespace assay
