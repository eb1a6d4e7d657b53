#include <stop_token>

#include "core/base/parallel.h"
#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a comparison is the same for any number of threads") {
  const Table table = planted_table(150, 3);
  const Values settings = changed(on_y, {{"compare", true}, {"pin", Names{"c"}}});
  const ResultPointer result = run_analysis(kind(), table, settings);
  CHECK(result->summary()["comparison"].size() == 6);
  limit_threads(1);
  const ResultPointer alone = run_analysis(kind(), table, settings);
  limit_threads(0);
  CHECK(Json::to_cbor(alone->stored()) == Json::to_cbor(result->stored()));
}

TEST_CASE("a column that is left out is not guessed to be the target") {
  const Table table = planted_table(20, 0);
  CHECK(value_of<std::string>(kind().guess(table, {}), "target") == "y");
  CHECK(value_of<std::string>(kind().guess(table, {{"ignore", Names{"y"}}}), "target") != "y");
}

TEST_CASE("degenerate tables give a finite result or a refusal") {
  CHECK_THAT(refusal_of([] { run_analysis(kind(), planted_table(9, 0), on_y); }).what(), mentions("10 rows"));
  Simulation simulation(12, 9);
  simulation.add("once", [](std::size_t row) { return row == 3; });
  simulation.add("huge", [&](std::size_t /*row*/) { return 1e300 * simulation.noise(); });
  simulation.add("sparse", [](std::size_t row) { return row < 2 ? static_cast<double>(row) : blank; });
  simulation.add("y", [](std::size_t row) { return row == 7; });
  for (const char* task : {"binary", "regression"}) {
    for (const char* judge : {"linear", "boosting"}) {
      const ResultPointer result = run_analysis(kind(), simulation.table(),
                                                changed(on_y, {{"compare", true}, {"task", task}, {"judge", judge}}));
      const Json curve = result->summary().at("curve");
      for (const Json& point : curve) CHECK(point["value"].is_number());
      CHECK_THAT(kind().load(result->stored(), {})->findings({}, {}).headline, mentions("guessing") && !mentions("–"));
    }
  }
}

TEST_CASE("a selection can be cancelled") {
  std::stop_source stop;
  const Progress progress({.advanced =
                               [&](double fraction, std::string_view /*stage*/) {
                                 if (fraction > 0.1) stop.request_stop();
                               }},
                          stop.get_token());
  CHECK_THROWS_AS(run_analysis(kind(), planted_table(), on_y, progress), Cancelled);
}

}  // namespace assay::test
