#include "core/explore/column_findings.h"

#include "core/explore/quantiles.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace explore;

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

TEST_CASE("an id gets no histogram") {
  CHECK(column_findings(numbers_by_row("ticket id", 90, [](int row) { return 7 * row; })).sections[0].figures.empty());
  const Findings repeated =
      column_findings(numbers_by_row("shop id", 90, [](int row) { return row < 50 ? 412 : row; }));
  CHECK(plot_in<BarPlot>(repeated).categories.front() == "412");
}

TEST_CASE("the quantiles of whole days are whole days") {
  constexpr double day = 86'400;
  const Listing quantiles = column_findings(Column::of_times("t", {0, day, 2 * day, 9 * day})).sections[0].listings[0];
  CHECK(quantiles.rows[4] == std::vector<Cell>{"Upper quartile", 4 * day});  // 3.75 days
}

}  // namespace assay::test
