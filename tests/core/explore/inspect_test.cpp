#include "core/explore/inspect.h"

#include "core/explore/column_findings.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("the summary gives each type its own keys") {
  const Table table({Column::of_numbers("n", {2, blank, -0.5}), Column::of_texts("c", {"a", "", "a"}),
                     Column::of_times("t", {86'400, blank, 0})});
  CHECK(inspect_summary(table, 2) == Json::parse(R"({
    "rows": 3,
    "columns": [
      {"name": "n", "type": "number", "missing": 1, "distinct": 2, "sum": 1.5, "min": -0.5, "max": 2},
      {"name": "c", "type": "category", "missing": 1, "distinct": 1},
      {"name": "t", "type": "datetime", "missing": 1, "distinct": 2,
       "min": "1970-01-01T00:00:00Z", "max": "1970-01-02T00:00:00Z"}],
    "head": [[2, "a", "1970-01-02T00:00:00Z"], [null, null, null]]})"));
  CHECK(overview(table).headline == "3 rows and 3 columns");
}

TEST_CASE("a column of blanks has no sum") {
  const Table table({Column::of_numbers("n", {blank, blank})});
  CHECK(inspect_summary(table, 0).at("columns").at(0).at("sum").is_null());
}

TEST_CASE("the quantiles of longitudes keep their decimals") {
  const Column longitudes = Column::of_numbers("x", {-122.25, -121.5, -121.5, -118.25, -118.25, -117.75});
  const Findings findings = explore::column_findings(longitudes, {});
  CHECK(std::get<std::string>(findings.sections.at(0).listings.at(0).rows.at(0).at(1)) == "−122.25");
}

}  // namespace assay::test
