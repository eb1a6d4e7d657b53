#include "core/explore/correlation.h"
#include "core/explore/distribution.h"
#include "core/explore/plot.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

using namespace explore;

template <class Cell>
Column numbers_by_row(const std::string& name, int rows, Cell cell) {
  std::vector<double> numbers;
  for (int row = 0; row < rows; ++row) numbers.push_back(cell(row));
  return Column::of_numbers(name, numbers);
}

template <class Kind>
Kind plot_in(const Findings& findings, std::size_t figure) {
  return std::get<Kind>(findings.sections.at(0).figures.at(figure).plot);
}

}  // namespace

TEST_CASE("quantiles are NumPy's") {
  CHECK(quantiles_of(std::vector<double>{8, blank, 1, 4, 2}, std::vector<double>{0, 0.25, 0.5, 0.75, 1}) ==
        std::vector<double>{1, 1.75, 3, 5, 8});
}

TEST_CASE("a histogram of evenly spread values is flat, and says when it leaves extremes out") {
  const Findings even = column_findings(numbers_by_row("x", 400, [](int row) { return row / 100.0; }));
  CHECK(plot_in<XyPlot>(even, 0).series[0].y == std::vector<double>(40, 10));
  const Findings far = column_findings(numbers_by_row("x", 400, [](int row) { return row == 0 ? 1e9 : row % 20; }));
  CHECK(far.sections[0].figures[0].title == "Without 1 extreme row");
}

TEST_CASE("a category's profile counts its values and blanks") {
  const Findings findings = column_findings(Column::of_texts("c", {"b", "a", "a", ""}));
  CHECK(findings.summary == Names{"2 distinct values; 1 blank (25.0%)."});
  CHECK(plot_in<BarPlot>(findings, 0).categories == Names{"a", "b", "(blank)"});
  CHECK(plot_in<BarPlot>(findings, 0).series[0].values == std::vector<double>{2, 1, 1});
}

TEST_CASE("correlations use the rows where both are present") {
  const Correlation found =
      correlation_of(std::vector<double>{1, 2, 3, 4, 5, blank}, std::vector<double>{2, 1, 4, 3, 5, 99});
  CHECK(found.value == Approx(0.8));
  CHECK(found.with_interval().low == Approx(-0.27964).margin(1e-5));  // tanh(atanh(0.8) - 1.96 / sqrt(2))
  CHECK(correlation_of(std::vector{1e300, 2e300, 3e300}, std::vector<double>{3, 2, 1}).value == Approx(-1));
  CHECK(is_blank(correlation_of(std::vector{0.1, 0.1, 0.1, 7.0}, std::vector<double>{1, 2, 3, blank}).value));
}

TEST_CASE("the heat map takes yes/no columns, and ranks on request") {
  const Table table({Column::of_numbers("x", {1, 2, 3, 4}), Column::of_numbers("y", {1, 10, 100, 1000}),
                     Column::of_texts("won", {"Yes", "Yes", "No", "No"}),
                     Column::of_texts("id", {"a", "b", "c", "d"})});
  const auto map = plot_in<HeatMap>(correlation_findings(table, {{"method", "spearman"}}), 0);
  CHECK(map.row_names == Names{"x", "y", "won = Yes"});
  CHECK(map.values[1] == Approx(1));
  CHECK(map.values[2] == Approx(-2 / std::sqrt(5)));
}

TEST_CASE("means by category come with Student's intervals") {
  const Table table({numbers_by_row("group", 24, [](int row) { return row % 2; }),
                     numbers_by_row("y", 24, [](int row) { return row; })});
  const BarSeries bars = plot_in<BarPlot>(plot_findings(table, {{"x", "group"}, {"y", "y"}}), 1).series.at(0);
  const Estimate evens = mean_interval(std::vector<double>{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22});
  CHECK(bars.values[1] == Approx(12));
  CHECK(bars.low[0] == Approx(evens.low));
}

TEST_CASE("every pairing of types plots, however degenerate") {
  for (const int rows : {1, 30}) {
    Names words;
    for (int row = 0; row < rows; ++row) words.push_back(row == 5 ? "" : "word " + std::to_string(row));
    const Column spread = numbers_by_row("spread", rows, [](int row) { return row == 3 ? blank : row * 1e5; });
    const Table table({spread, Column::of_texts("words", words),
                       Column::of_times("time", {spread.numbers().begin(), spread.numbers().end()}),
                       Column::of_times("never", std::vector(words.size(), blank)),
                       numbers_by_row("constant", rows, [](int) { return 4; }),
                       numbers_by_row("empty", rows, [](int) { return blank; }),
                       numbers_by_row("huge", rows, [](int row) { return (row - 15) * 1e307; })});
    Names optional = table.names();
    optional.emplace_back();
    for (const std::string& x : table.names()) {
      CHECK(column_findings(table.column(x)).headline == x);
      for (const std::string& y : optional) {
        for (const std::string& colour : optional) {
          const Findings findings = plot_findings(table, {{"x", x}, {"y", y}, {"colour", colour}});
          CHECK(findings.sections[0].figures.size() == (y.empty() ? 1 : 2));
        }
      }
    }
    CHECK(correlation_findings(table, {}).sections[0].figures.size() == (rows == 1 ? 0 : 1));
  }
}

}  // namespace assay::test
