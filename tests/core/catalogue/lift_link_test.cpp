#include "core/catalogue/catalogue.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("an uplift analysis calibrates the channel that its treatment names") {
  using namespace std::string_literals;
  // 20% of those held back buy, and 25% of the others: the banner causes a fifth of its buyers' purchases.
  Names groups;
  std::vector<double> bought;
  for (int row = 0; row < 8000; ++row) {
    groups.emplace_back(row % 2 == 0 ? "control" : "Banner");
    bought.push_back(row / 2 % (row % 2 == 0 ? 5 : 4) == 0 ? 1 : 0);
  }
  const ResultPointer experiment = run_analysis(
      analysis_kind("uplift"), Table({Column::of_texts("group", groups), Column::of_numbers("bought", bought)}),
      {{"treatment", "group"s}, {"control", "control"s}, {"outcome", "bought"s}});

  const Table paths({Column::of_texts("path", {"Web", "Web > Banner"}), Column::of_numbers("won", {50, 500}),
                     Column::of_numbers("lost", {950, 500})});
  const Json summary =
      run_analysis(analysis_kind("attribute"), paths,
                   {{"path", "path"s}, {"conversions", "won"s}, {"nulls", "lost"s}, {"bootstrap", 0.0}}, {},
                   {{"experiment", {.result = experiment}}})
          ->summary();
  CHECK(summary["models"]["calibrated"]["channels"]["Banner"]["conversions"] == Approx(100).epsilon(0.03));
}

}  // namespace assay::test
