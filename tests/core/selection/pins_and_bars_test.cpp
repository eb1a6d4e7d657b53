#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a swap pins the stand-in, bars the feature, and says what that costs") {
  const Table table = planted_table();
  const Action swap = action_starting(run_analysis(kind(), table, on_y)->findings(table, {{"feature", "a2"}}), "Swap");
  CHECK(swap.changes == Values{{"pin", Names{"a2"}}, {"bar", Names{"a"}}});

  const ResultPointer swapped = run_analysis(kind(), table, changed(on_y, swap.changes));
  const Json summary = swapped->summary();
  CHECK(summary["selected"][0] == "a2");
  CHECK(initials(summary["selected"]) == "abc");
  CHECK(summary["unconstrained"]["selected"][0] == "a");
  CHECK(summary["unconstrained"]["error_over_main"]["value"].get<double>() ==
        Approx(summary["unconstrained"]["metrics"]["rmse"].get<double>() - summary["metrics"]["rmse"].get<double>()));
  CHECK_THAT(swapped->findings(table, {}).summary.back(), mentions("higher than that of the free selection"));
}

TEST_CASE("impossible pins and bars are refused") {
  const auto refusal = [](const Values& changes) {
    return refusal_of([&] { run_analysis(kind(), planted_table(40, 0), changed(on_y, changes)); });
  };
  CHECK_THAT(refusal({{"pin", Names{"a"}}, {"bar", Names{"a"}}}).what(), mentions("both"));
  CHECK(refusal({{"pin", Names{"y"}}}).setting() == "pin");
  CHECK(refusal({{"pin", Names{"a", "b"}}, {"max-features", 1.0}}).remedies().size() == 1);
  CHECK(refusal({{"bar", Names{"a", "a2", "b", "b2", "c", "c2"}}}).setting() == "bar");
}

TEST_CASE("without a target, one of each group is kept") {
  const Table table = planted_table(100, 1);
  const ResultPointer result =
      run_analysis(kind(), table, {{"ignore", Names{"y"}}, {"pin", Names{"b2"}}, {"bar", Names{"c"}}});
  CHECK(result->summary()["selected"] == Json::array({"b2", "a", "c2", "noise0"}));
  CHECK_THAT(result->findings(table, {}).headline, mentions("3 groups"));
}

TEST_CASE("pins that fill the limit are not said to leave the error falling") {
  const auto says_falling = [](const Values& changes) {
    const Findings findings = run_analysis(kind(), planted_table(100, 2), changed(on_y, changes))->findings({}, {});
    return joined(findings.caveats, " ").find("still falling") != std::string::npos;
  };
  CHECK(says_falling({{"max-features", 1.0}}));
  CHECK_FALSE(says_falling({{"max-features", 1.0}, {"pin", Names{"noise0"}}}));
}

}  // namespace assay::test
