#include "core/analysis/listing_cells.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string exact_text(double number, NumberStyle style) {
  if (!std::isfinite(number)) return {};
  return style == NumberStyle::Date ? in_words(number, style) : fmt::format("{}", number);
}

struct StyledColumn {
  Column column;
  NumberStyle style;
};

/// One with words among its numbers is all text.
Column column_of_cells(const Listing& listing, std::size_t column, std::span<const Row> rows) {
  const auto& [title, style] = listing.headings[column];
  Names texts;
  std::vector<double> numbers;
  bool has_words = !holds_numbers(listing, column);
  for (const Row row : rows) {
    const Cell& cell = cell_at(listing, row, column);
    const auto* text = std::get_if<std::string>(&cell);
    has_words = has_words || (text && !text->empty());
    numbers.push_back(estimate_in(cell).value);
    texts.push_back(text ? *text : exact_text(numbers.back(), style));
  }
  if (has_words) return Column::of_texts(title, texts);
  return style == NumberStyle::Date ? Column::of_times(title, std::move(numbers))
                                    : Column::of_numbers(title, std::move(numbers));
}

std::vector<StyledColumn> styled_columns(const Listing& listing, std::span<const Row> rows) {
  std::vector<StyledColumn> columns;
  for (std::size_t column = 0; column < listing.headings.size(); ++column) {
    const Heading& heading = listing.headings[column];
    columns.push_back({column_of_cells(listing, column, rows), heading.style});
    const auto add_end = [&](double Estimate::* end, const char* suffix) {
      std::vector<double> ends;
      for (const Row row : rows) ends.push_back(estimate_in(cell_at(listing, row, column)).*end);
      if (std::ranges::none_of(ends, [](double number) { return std::isfinite(number); })) return;
      const std::string name = heading.title + suffix;
      columns.push_back({heading.style == NumberStyle::Date ? Column::of_times(name, std::move(ends))
                                                            : Column::of_numbers(name, std::move(ends)),
                         heading.style});
    };
    add_end(&Estimate::low, ", low");
    add_end(&Estimate::high, ", high");
  }
  return columns;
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
  for (const StyledColumn& each : styled_columns(listing, rows)) {
    const std::string& name = each.column.name();
    const int use = ++uses[name];
    columns.push_back(each.column.renamed(use == 1 ? name : fmt::format("{} ({})", name, use)));
  }
  return Table(std::move(columns));
}

std::vector<NumberStyle> listing_styles(const Listing& listing, std::span<const Row> rows) {
  std::vector<NumberStyle> styles;
  for (const StyledColumn& each : styled_columns(listing, rows)) styles.push_back(each.style);
  return styles;
}

std::string settings_in_words(const Section& section) {
  Names settings;
  for (const Field& field : section.controls) {
    if (is_empty(field.initial) || !is_shown(field, section.controls, {})) continue;
    const auto* number = std::get_if<double>(&field.initial);
    const std::string value =
        number ? fmt::format("{:.{}g}", *number, std::abs(*number) < 1 ? 4 : 10) : describe_value(field, field.initial);
    settings.push_back(fmt::format("{}: {}", field.label, value));
  }
  return joined(settings, " · ");
}

}  // namespace assay
