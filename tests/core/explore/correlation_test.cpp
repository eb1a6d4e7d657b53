#include "core/explore/correlation.h"

#include "core/explore/correlation_findings.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace explore;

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
                     Column::of_texts("won", {"Yes", "Yes", "No", "No"})});
  const auto map = plot_in<HeatMap>(correlation_findings(table, {{"method", "spearman"}}), 0);
  CHECK(map.row_names == Names{"x", "y", "won = Yes"});
  CHECK(map.values[1] == Approx(1));
  CHECK(map.values[2] == Approx(-2 / std::sqrt(5)));
}

TEST_CASE("the heat map takes categories of many values, and names the identifiers that it leaves out") {
  const Table table(
      {texts_by_row("size", 600, [](int row) { return Names{"s", "m", "l"}[static_cast<std::size_t>(row % 3)]; }),
       texts_by_row("shelf", 600, [](int row) { return std::to_string(row % 6); }),
       numbers_by_row("mass", 600, [](int row) { return (row % 3 == 1 ? 3 : 0) + (row % 2) * std::sqrt(8); }),
       texts_by_row("code", 600, [](int row) { return std::to_string(row); })});
  const Findings findings = correlation_findings(table, {});
  const auto map = plot_in<HeatMap>(findings);
  CHECK(map.values[1] == Approx(1));
  CHECK(map.values[2] == Approx(std::sqrt(0.5)).margin(0.005));  // size explains 2 of the variance of 4
  CHECK(findings.sections[0].paragraphs == Names{"Left out as identifiers or free text: “code”."});
}

TEST_CASE("a listed correlation keeps its digits") {
  const Table table({Column::of_numbers("x", {1, 2, 3, 4}), Column::of_numbers("y", {1, 1, 2, 2})});
  const Cell listed = correlation_findings(table, {}).sections[0].listings[0].rows[0][2];
  CHECK(std::get<Estimate>(listed).value == Approx(2 / std::sqrt(5)).epsilon(1e-12));
}

}  // namespace assay::test
