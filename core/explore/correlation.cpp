#include "core/explore/correlation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/explore/classes.h"
#include "core/explore/ordering.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_correlated_columns = 500;
constexpr std::size_t most_listed_pairs = 50;

/// Centred and within [-2, 2], so that sums of squares neither overflow nor cancel.
std::vector<double> tamed(std::span<const double> numbers) {
  double largest = std::numeric_limits<double>::min();
  for (const double number : numbers) largest = std::fmax(largest, std::abs(number));
  std::vector<double> scaled(numbers.size());
  double total = 0;
  double count = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    scaled[i] = numbers[i] / largest;
    total += is_blank(scaled[i]) ? 0 : scaled[i];
    count += is_blank(scaled[i]) ? 0 : 1;
  }
  for (double& number : scaled) number -= total / count;
  return scaled;
}

Correlation correlation_of_tamed(const std::vector<double>& xs, const std::vector<double>& ys) {
  std::size_t rows = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (std::isunordered(xs[i], ys[i])) continue;
    ++rows;
    x += xs[i];
    y += ys[i];
    xx += xs[i] * xs[i];
    yy += ys[i] * ys[i];
    xy += xs[i] * ys[i];
  }
  const auto count = static_cast<double>(rows);
  const double x_spread = xx - x * x / count;
  const double y_spread = yy - y * y / count;
  constexpr double rounding = 1e-9;
  if (rows < 3 || !(x_spread > rounding * xx && y_spread > rounding * yy)) return {.rows = rows};
  return {std::clamp((xy - x * y / count) / std::sqrt(x_spread * y_spread), -1.0, 1.0), rows};
}

/// Ties share the mean of their ranks.
std::vector<double> ranks_of(const Column& column) {
  const auto numbers = column.numbers();
  const Rows order = sorted_rows(column, all_rows(column.size()), Direction::Ascending);
  std::vector<double> ranks(order.size(), blank);
  for (std::size_t begin = 0, end = 0; begin < order.size() && !column.is_blank_at(order[begin]); begin = end) {
    while (end < order.size() && numbers[order[end]] == numbers[order[begin]]) ++end;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i]] = static_cast<double>(begin + end) / 2;
  }
  return ranks;
}

bool can_correlate(const Column& column) { return !column.is_category() || column.levels().size() == 2; }

/// A category of two values counts as 1 for the later of them in the alphabet: Yes, not No.
Column as_numbers(const Column& column, const Rows& rows) {
  if (!column.is_category()) return column.take(rows);
  const Code counted_code = column.levels()[1] > column.levels()[0] ? 1 : 0;
  std::vector<double> numbers(rows.size());
  std::ranges::transform(rows, numbers.begin(), [&](Row row) {
    return column.is_blank_at(row) ? blank : column.codes()[row] == counted_code ? 1.0 : 0.0;
  });
  return Column::of_numbers(column.name() + " = " + column.levels()[static_cast<std::size_t>(counted_code)],
                            std::move(numbers));
}

struct Matrix {
  Names names;
  std::vector<Correlation> cells;  ///< row by row
  std::size_t rows_used = 0;
};

Matrix correlate_all(const std::vector<Column>& columns, bool of_ranks, const Progress& progress) {
  const std::size_t count = columns.size();
  constexpr std::size_t affordable_products = 600'000'000;
  const Rows rows =
      sample_of(columns.front().size(), std::clamp<std::size_t>(affordable_products / (count * count), 2'000, 200'000));
  Matrix matrix{.names = Names(count), .cells = std::vector<Correlation>(count * count), .rows_used = rows.size()};
  std::vector<std::vector<double>> numbers(count);
  parallel_for(count, [&](std::size_t i) {
    progress.check();
    const Column column = as_numbers(columns[i], rows);
    matrix.names[i] = column.name();
    numbers[i] = of_ranks ? tamed(ranks_of(column)) : tamed(column.numbers());
  });
  parallel_for(count, [&](std::size_t i) {
    progress.check();
    for (std::size_t j = 0; j <= i; ++j) {
      matrix.cells[i * count + j] = matrix.cells[j * count + i] = correlation_of_tamed(numbers[i], numbers[j]);
    }
  });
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
              "Near 1, two columns rise together; near −1, one falls as the other rises. Each pair uses the "
              "rows where neither is blank. Moving together does not show that one causes the other.",
          .plot = std::move(map),
          .wide = true};
}

Listing strongest_pairs(const Matrix& matrix, bool of_ranks) {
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
    listing.rows.push_back({matrix.names[at / count], matrix.names[at % count],
                            to_thousandths(matrix.cells[at].with_interval(of_ranks)),
                            static_cast<double>(matrix.cells[at].rows)});
  }
  return listing;
}

std::vector<Field> correlation_controls(const std::vector<Choice>& offered, const Names& chosen, bool of_ranks) {
  return {{.key = "method",
           .label = "Measure",
           .help = "Pearson's measures a straight line. Spearman's uses ranks, so extreme values count for less.",
           .kind = FieldKind::Choice,
           .choices = {{"pearson", "Straight line (Pearson)"}, {"spearman", "Ranks (Spearman)"}},
           .initial = std::string(of_ranks ? "spearman" : "pearson")},
          {.key = "columns",
           .label = "Columns",
           .help = "Numbers, dates, and categories that have two values.",
           .kind = FieldKind::Choices,
           .choices = offered,
           .unset = "all",
           .initial = chosen}};
}

}  // namespace

Estimate Correlation::with_interval(bool of_ranks) const {
  if (rows <= 3) return {.value = value};
  const double reach = z_95 * std::sqrt((of_ranks ? 1.06 : 1) / static_cast<double>(rows - 3));
  return {value, std::tanh(std::atanh(value) - reach), std::tanh(std::atanh(value) + reach)};
}

Estimate to_thousandths(const Estimate& estimate) {
  const auto rounded = [](double number) { return std::round(1000 * number) / 1000; };
  return {rounded(estimate.value), rounded(estimate.low), rounded(estimate.high)};
}

Correlation correlation_of(std::span<const double> one, std::span<const double> other) {
  return correlation_of_tamed(tamed(one), tamed(other));
}

Findings correlation_findings(const Table& table, const Values& view, const Progress& progress) {
  const bool of_ranks = value_of<std::string>(view, "method") == "spearman";
  auto chosen = value_of<Names>(view, "columns");
  std::erase_if(chosen,
                [&](const std::string& name) { return !table.find(name) || !can_correlate(*table.find(name)); });
  std::vector<Choice> offered;
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    if (!can_correlate(column)) continue;
    offered.push_back({column.name(), column.name()});
    if (chosen.empty() || std::ranges::count(chosen, column.name()) > 0) columns.push_back(column);
  }

  Section section{.title = "Correlations"};
  if (offered.size() >= 2) section.controls = correlation_controls(offered, chosen, of_ranks);
  if (columns.size() < 2 || table.rows() < 3) {
    section.paragraphs = {"Correlations need three rows, and two columns of numbers, dates or yes/no values."};
    return {.sections = {std::move(section)}};
  }
  if (columns.size() > most_correlated_columns) {
    columns.erase(columns.begin() + most_correlated_columns, columns.end());
    section.paragraphs.push_back(fmt::format("Only the first {} are shown.", counted(columns.size(), "column")));
  }
  const Matrix matrix = correlate_all(columns, of_ranks, progress);
  if (matrix.rows_used < table.rows()) {
    section.paragraphs.push_back(fmt::format("Measured on a sample of {}.", counted(matrix.rows_used, "row")));
  }
  section.figures = {correlation_map(matrix)};
  section.listings = {strongest_pairs(matrix, of_ranks)};
  return {.sections = {std::move(section)}};
}

}  // namespace assay::explore
