#include "core/explore/plot.h"

#include "core/explore/column_findings.h"
#include "core/explore/correlation_findings.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace explore;

TEST_CASE("coloured curves share the points that one curve would have") {
  const Table table({numbers_by_row("x", 6'000, [](int row) { return row; }),
                     numbers_by_row("y", 6'000, [](int row) { return row % 97; }),
                     numbers_by_row("group", 6'000, [](int row) { return row % 4; })});
  const auto points = [&](const std::string& colour) {
    return plot_in<XyPlot>(plot_findings(table, {{"x", "x"}, {"y", "y"}, {"colour", colour}}), 1).series[0].x.size();
  };
  CHECK(points("") == 24);
  CHECK(points("group") == 6);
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
