#include "core/explore/correlation_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/explore/association.h"
#include "core/explore/column_use.h"
#include "core/explore/correlation.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_correlated_columns = 500;
constexpr std::size_t most_listed_pairs = 50;

bool can_correlate(const Column& column) { return use_of(column) != ColumnUse::Identifier; }

/// A category of two values counts as 1 for the later of them in the alphabet: Yes, not No. Other categories stay.
Column as_numbers(const Column& column, const Rows& rows) {
  if (column.levels().size() != 2) return column.take(rows);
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
  std::vector<bool> is_category;   ///< of more than two values, so that its links have no direction
  std::size_t rows_used = 0;
};

/// Correlations among the numbers, and the strength of each link that a category has.
std::vector<Correlation> mixed_matrix(const std::vector<Column>& columns, Measure measure, const Progress& progress) {
  const std::size_t count = columns.size();
  std::vector<Column> numbers;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < count; ++i) {
    if (columns[i].is_category()) continue;
    numbers.push_back(columns[i]);
    places.push_back(i);
  }
  std::vector<Correlation> among_numbers = correlation_matrix(numbers, measure, progress);
  if (numbers.size() == count) return among_numbers;

  std::vector<Correlation> cells(count * count);
  for (std::size_t at = 0; at < among_numbers.size(); ++at) {
    cells[places[at / places.size()] * count + places[at % places.size()]] = among_numbers[at];
  }
  std::vector<Associate> associates(count);
  parallel_for(count, [&](std::size_t i) { associates[i] = associate_of(columns[i], measure); });
  parallel_for(count, [&](std::size_t i) {
    progress.check();
    for (std::size_t j = 0; j < count && columns[i].is_category(); ++j) {
      if (j > i && columns[j].is_category()) continue;
      const Association found = association_of(associates[i].classes, associates[j]);
      cells[i * count + j] = cells[j * count + i] = {i == j ? 1 : found.test.strength, found.rows};
    }
  });
  return cells;
}

Matrix correlate_all(const std::vector<Column>& columns, Measure measure, const Progress& progress) {
  const std::size_t count = columns.size();
  constexpr std::size_t affordable_products = 600'000'000;
  const Rows rows =
      sample_of(columns.front().size(), std::clamp<std::size_t>(affordable_products / (count * count), 2'000, 200'000));
  std::vector<Column> sampled;
  Matrix matrix{.rows_used = rows.size()};
  for (const Column& column : columns) {
    progress.check();
    matrix.names.push_back(sampled.emplace_back(as_numbers(column, rows)).name());
    matrix.is_category.push_back(sampled.back().is_category());
  }
  matrix.cells = mixed_matrix(sampled, measure, progress);
  return matrix;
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
              "Near 1, two columns rise together; near −1, one falls as the other rises. A category of more than two "
              "values has no direction, so its link runs from 0, for none, to 1. A link does not show a cause.",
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
                  .headings = {{"Column"}, {"With"}, {"Correlation"}, {"Direction"}, {"Rows", NumberStyle::Count}}};
  for (const std::size_t at : pairs) {
    const Correlation& cell = matrix.cells[at];
    const bool has_direction = !matrix.is_category[at / count] && !matrix.is_category[at % count];
    const char* direction = cell.value > 0 ? "rise together" : "one falls as the other rises";
    listing.rows.push_back({matrix.names[at / count], matrix.names[at % count],
                            has_direction ? cell.with_interval(measure) : Estimate{.value = cell.value},
                            has_direction ? direction : "none: a category", static_cast<double>(cell.rows)});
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
           .help = "Numbers, dates and categories, but not identifiers or free text.",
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
  Names identifiers;
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    if (!can_correlate(column)) {
      identifiers.push_back(column.name());
      continue;
    }
    offered.push_back(column.name());
    if (chosen.empty() || contains(chosen, column.name())) columns.push_back(column);
  }

  Section section{.title = "Correlations"};
  if (offered.size() >= 2) section.controls = correlation_controls(offered, chosen, measure);
  if (columns.size() < 2 || table.rows() < 3) {
    section.paragraphs = {"Correlations need three rows, and two columns of numbers, dates or categories."};
    return {.sections = {std::move(section)}};
  }
  if (columns.size() > most_correlated_columns) {
    columns.erase(columns.begin() + most_correlated_columns, columns.end());
    section.paragraphs.push_back(fmt::format("Only the first {} are shown.", counted(columns.size(), "column")));
  }
  if (chosen.empty() && !identifiers.empty()) {
    section.paragraphs.push_back(fmt::format("Left out as identifiers or free text: {}.", quoted_list(identifiers)));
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
