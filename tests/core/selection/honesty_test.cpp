#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

namespace {

Table wide_noise(std::uint64_t seed) {
  Simulation simulation(60, seed);
  simulation.add_noise_columns(300);
  simulation.add("y", [](std::size_t row) { return static_cast<double>(row % 2); });
  return simulation.table();
}

}  // namespace

TEST_CASE("on pure noise the reported quality is chance, and nothing is recommended") {
  double total = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const ResultPointer result = run_analysis(kind(), wide_noise(seed), on_y);
    total += result->summary()["metrics"]["auc"].get<double>();
    CHECK(result->summary()["selected"].empty());
    CHECK_THAT(result->findings({}, {}).headline, mentions("baseline"));
  }
  CHECK(total / 4 < 0.6);
}

TEST_CASE("intervals allow for the luck that the folds share") {
  // The squares of normal errors have a deviation of √2 times their mean, so on independent rows the logarithm of the
  // RMSE has a standard error of 1 / √(2n). Doubling its variance gives 1 / √n.
  const Json metrics = run_analysis(kind(), planted_table(900, 2), on_y)->summary()["metrics"];
  const double reach = std::log(metrics["rmse_high"].get<double>() / metrics["rmse"].get<double>());
  CHECK(reach == Approx(z_95 / 30).epsilon(0.12));
}

TEST_CASE("a result stored with narrower intervals says so") {
  Json stored = run_analysis(kind(), planted_table(100, 0), on_y)->stored();
  const auto caveats = [&] { return joined(kind().load(stored, {})->findings({}, {}).caveats, " "); };
  CHECK_THAT(caveats(), !mentions("too narrow"));
  stored["verification"].erase("widening");
  CHECK_THAT(caveats(), mentions("too narrow"));
}

TEST_CASE("a model without features has an AUC of a half") {
  Simulation simulation(43, 12);
  simulation.add_noise_columns(2);
  simulation.add("y", [](std::size_t row) { return row % 4 == 0; });
  CHECK(run_analysis(kind(), simulation.table(), on_y)->summary()["baseline"]["auc"] == 0.5);
}

TEST_CASE("the reported error is that of the planted noise") {
  const Json summary = run_analysis(kind(), planted_table(), on_y)->summary();
  CHECK(summary["metrics"]["rmse"].get<double>() == Approx(0.5).margin(0.06));
  CHECK(summary["baseline"]["rmse"].get<double>() == Approx(2.5).margin(0.25));
  CHECK(summary["groups"] == Json::parse(R"([["a", "a2"], ["b", "b2"], ["c", "c2"]])"));
  CHECK(summary["path"][0]["folds_chosen"] == 5);
  CHECK(summary["path"][0]["stand_ins"] == Json::array({"a2"}));
}

}  // namespace assay::test
