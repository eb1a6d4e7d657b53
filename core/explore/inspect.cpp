#include "core/explore/inspect.h"

namespace assay {
namespace {

Json number_json(double number, ColumnType type) {
  if (is_blank(number)) return {};
  return type == ColumnType::DateTime ? Json(iso_time(number)) : Json(number);
}

Json cell_json(const Column& column, std::size_t row) {
  if (!column.is_category()) return number_json(column.numbers()[row], column.type());
  return column.is_blank_at(row) ? Json() : Json(column.text(row));
}

Json column_json(const Column& column, const ColumnProfile& profile) {
  Json json{{"name", column.name()},
            {"type", type_name(column.type())},
            {"missing", profile.missing},
            {"distinct", profile.distinct}};
  if (column.type() == ColumnType::Number)
    json["sum"] = profile.missing > 0 && is_blank(profile.min) ? Json() : Json(profile.sum);
  if (!column.is_category()) {
    json["min"] = number_json(profile.min, column.type());
    json["max"] = number_json(profile.max, column.type());
  }
  return json;
}

Listing column_listing(const Table& table, const TableProfile& whole) {
  Listing listing{.title = "Columns",
                  .how_to_read = "Distinct values leave out blanks.",
                  .headings = {{"Column"},
                               {"Type"},
                               {"Missing", NumberStyle::Count},
                               {"Distinct", NumberStyle::Count},
                               {"Smallest"},
                               {"Largest"},
                               {"Mean"}}};
  for (std::size_t i = 0; i < whole.columns.size(); ++i) {
    const Column& column = table.columns()[i];
    const ColumnProfile& profile = whole.columns[i];
    const auto end = [&](double number) {
      if (column.type() != ColumnType::DateTime || is_blank(number)) return Cell(number);
      const auto row = std::ranges::find(column.numbers(), number) - column.numbers().begin();
      if (row == std::ssize(column.numbers())) return Cell(Column::of_times({}, {number}).text(0));
      return Cell(column.text(static_cast<std::size_t>(row)));
    };
    listing.rows.push_back({column.name(), std::string(type_name(column.type())), static_cast<double>(profile.missing),
                            static_cast<double>(profile.distinct), end(profile.min), end(profile.max),
                            profile.sum / static_cast<double>(whole.rows - profile.missing)});
  }
  return listing;
}

Listing head_listing(const Table& table, std::size_t rows) {
  Listing listing{.title = "First rows", .how_to_read = "The cells as they were read."};
  listing.rows.resize(std::min(rows, table.rows()));
  for (const Column& column : table.columns()) {
    listing.headings.push_back({column.name()});
    for (std::size_t row = 0; row < listing.rows.size(); ++row) listing.rows[row].emplace_back(column.text(row));
  }
  return listing;
}

}  // namespace

Json inspect_summary(const Table& table, std::size_t head_rows) {
  return inspect_summary(table, {table.rows(), profile_table(table)}, head_rows);
}

Findings overview(const Table& table, std::size_t head_rows) {
  return overview(table, {table.rows(), profile_table(table)}, head_rows);
}

Json inspect_summary(const Table& table, const TableProfile& profile, std::size_t head_rows) {
  const std::vector<ColumnProfile>& profiles = profile.columns;
  Json columns = Json::array();
  for (std::size_t i = 0; i < profiles.size(); ++i) columns.push_back(column_json(table.columns()[i], profiles[i]));
  Json head = Json::array();
  for (std::size_t row = 0; row < std::min(head_rows, table.rows()); ++row) {
    Json& cells = head.emplace_back(Json::array());
    for (const Column& column : table.columns()) cells.push_back(cell_json(column, row));
  }
  return {{"rows", profile.rows}, {"columns", std::move(columns)}, {"head", std::move(head)}};
}

Findings overview(const Table& table, const TableProfile& profile, std::size_t head_rows) {
  Section section{.title = "Data", .listings = {column_listing(table, profile)}};
  if (head_rows > 0) section.listings.push_back(head_listing(table, head_rows));
  return {.headline = counted(profile.rows, "row") + " and " + counted(table.columns().size(), "column"),
          .sections = {std::move(section)}};
}

}  // namespace assay
