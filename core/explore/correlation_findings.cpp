#include "core/explore/correlation_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/explore/correlation.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_correlated_columns = 500;
constexpr std::size_t most_listed_pairs = 50;

bool can_correlate(const Column& column) { return !column.is_category() || column.levels().size() == 2; }

/// A category of two values counts as 1 for the later of them in the alphabet: Yes, not No.
Column as_numbers(const Column& column, const Rows& rows) {
  if (!column.is_category()) return column.take(rows);
  const Code counted_code = column.levels()[1] > column.levels()[0] ? 1 : 0;
  std::vector<double> numbers(rows.size());
  std::ranges::transform(rows, numbers.begin(), [&](Row row) {
    if (column.is_blank_at(row)) return blank;
    return column.codes()[row] == counted_code ? 1.0 : 0.0;
  });
  return Column::of_numbers(column.name() + " = " + column.levels()[static_cast<std::size_t>(counted_code)],
                            std::move(numbers));
}

struct Matrix {
  Names names;
  std::vector<Correlation> cells;  ///< row by row
  std::size_t rows_used = 0;
};

Matrix correlate_all(const std::vector<Column>& columns, Measure measure, const Progress& progress) {
  const std::size_t count = columns.size();
  constexpr std::size_t affordable_products = 600'000'000;
  const Rows rows =
      sample_of(columns.front().size(), std::clamp<std::size_t>(affordable_products / (count * count), 2'000, 200'000));
  std::vector<Column> sampled;
  Names names;
  for (const Column& column : columns) {
    progress.check();
    names.push_back(sampled.emplace_back(as_numbers(column, rows)).name());
  }
  return {.names = std::move(names), .cells = correlation_matrix(sampled, measure, progress), .rows_used = rows.size()};
}

Figure correlation_map(const Matrix& matrix) {
  HeatMap map{.row_names = matrix.names,
              .column_names = matrix.names,
              .value = {.title = "Correlation", .min = -1, .max = 1},
              .diverging = true};
  for (const Correlation& cell : matrix.cells) map.values.push_back(static_cast<float>(cell.value));
  return {.id = "correlations",
          .title = "Correlation of each pair",
          .how_to_read =
              "Near 1, two columns rise together; near −1, one falls as the other rises. Each pair uses the "
              "rows where neither is blank. Moving together does not show that one causes the other.",
          .plot = std::move(map),
          .width = FigureWidth::Full};
}

Listing strongest_pairs(const Matrix& matrix, Measure measure) {
  const std::size_t count = matrix.names.size();
  std::vector<std::size_t> pairs;
  for (std::size_t at = 0; at < matrix.cells.size(); ++at) {
    if (at / count < at % count && !is_blank(matrix.cells[at].value)) pairs.push_back(at);
  }
  std::ranges::stable_sort(pairs, std::greater(), [&](std::size_t at) { return std::abs(matrix.cells[at].value); });
  pairs.resize(std::min(pairs.size(), most_listed_pairs));
  Listing listing{.title = "Strongest pairs",
                  .how_to_read = "Each range is a 95% interval. Among many pairs, a few look strong by chance.",
                  .headings = {{"Column"}, {"With"}, {"Correlation"}, {"Rows", NumberStyle::Count}}};
  for (const std::size_t at : pairs) {
    listing.rows.push_back({matrix.names[at / count], matrix.names[at % count], matrix.cells[at].with_interval(measure),
                            static_cast<double>(matrix.cells[at].rows)});
  }
  return listing;
}

std::vector<Field> correlation_controls(const Names& offered, const Names& chosen, Measure measure) {
  return {{.key = "method",
           .label = "Measure",
           .help = "Pearson's measures a straight line. Spearman's uses ranks, so extreme values count for less.",
           .kind = FieldKind::Choice,
           .choices = {{"pearson", "Straight line (Pearson)"}, {"spearman", "Ranks (Spearman)"}},
           .initial = std::string(measure == Measure::Spearman ? "spearman" : "pearson")},
          {.key = "columns",
           .label = "Columns",
           .help = "Numbers, dates, and categories that have two values.",
           .kind = FieldKind::Choices,
           .choices = choices_of(offered),
           .unset = "all",
           .initial = chosen}};
}

}  // namespace

Findings correlation_findings(const Table& table, const Values& view, const Progress& progress) {
  const Measure measure = value_of<std::string>(view, "method") == "spearman" ? Measure::Spearman : Measure::Pearson;
  auto chosen = value_of<Names>(view, "columns");
  std::erase_if(chosen,
                [&](const std::string& name) { return !table.find(name) || !can_correlate(*table.find(name)); });
  Names offered;
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    if (!can_correlate(column)) continue;
    offered.push_back(column.name());
    if (chosen.empty() || contains(chosen, column.name())) columns.push_back(column);
  }

  Section section{.title = "Correlations"};
  if (offered.size() >= 2) section.controls = correlation_controls(offered, chosen, measure);
  if (columns.size() < 2 || table.rows() < 3) {
    section.paragraphs = {"Correlations need three rows, and two columns of numbers, dates or yes/no values."};
    return {.sections = {std::move(section)}};
  }
  if (columns.size() > most_correlated_columns) {
    columns.erase(columns.begin() + most_correlated_columns, columns.end());
    section.paragraphs.push_back(fmt::format("Only the first {} are shown.", counted(columns.size(), "column")));
  }
  const Matrix matrix = correlate_all(columns, measure, progress);
  if (matrix.rows_used < table.rows()) {
    section.paragraphs.push_back(fmt::format("Measured on a sample of {}.", counted(matrix.rows_used, "row")));
  }
  section.figures = {correlation_map(matrix)};
  section.listings = {strongest_pairs(matrix, measure)};
  return {.sections = {std::move(section)}};
}

}  // namespace assay::explore
