#include "core/explore/column_findings.h"
#include "core/explore/inspect.h"
#include "core/explore/ordering.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

/// 23:00 on 1 January 1970 in California, which is the same instant as 16:00 on 2 January in Japan, and an hour before.
Table sales_around_the_world() {
  constexpr double instant = 31 * 3'600;
  return Table({Column::of_times("at", {instant, instant, instant - 3'600}, {-480, 540, 540}),
                Column::of_numbers("n", {1, 2, 3})});
}

}  // namespace

TEST_CASE("plots and profiles draw a time where its own clock stood") {
  const Table table = sales_around_the_world();
  const auto cloud = plot_in<CloudPlot>(chart_of(table, {{"x", "at"}, {"y", "at"}}));
  CHECK(std::ranges::min(cloud.xs) == 23 * 3'600);
  CHECK(std::ranges::max(cloud.ys) == 40 * 3'600);
  for (const Findings& findings :
       {explore::column_findings(table.column("at")), chart_of(table, {{"x", "at"}, {"grain", "day"}})}) {
    CHECK(plot_in<XyPlot>(findings).series.at(0).y == std::vector<double>{1, 2});
  }
}

TEST_CASE("times are sorted by the instant, found by their text, and given in UTC in JSON") {
  const Table table = sales_around_the_world();
  CHECK(sorted_rows(table.column("at"), all_rows(3), Direction::Ascending) == Rows{2, 0, 1});
  CHECK(search_rows(table, "+09:00") == Rows{1, 2});
  const Json summary = inspect_summary(table, 1);
  CHECK(summary["columns"][0]["min"] == "1970-01-02T06:00:00Z");
  CHECK(summary["head"][0][0] == "1970-01-02T07:00:00Z");
  CHECK(std::get<std::string>(overview(table).sections.at(0).listings.at(0).rows.at(0).at(4)) ==
        "1970-01-02 15:00:00+09:00");
}

}  // namespace assay::test
