#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a swap changes only that column, says what it costs, and can be swapped back") {
  const Table table = planted_table();
  const ResultPointer before = run_analysis(kind(), table, on_y);
  const Action swap = action_starting(before->findings(table, {{"feature", "a2"}}), "Swap");
  CHECK(swap.changes == Values{{"swap-in", Names{"a2"}}, {"swap-out", Names{"a"}}});

  const ResultPointer swapped = run_analysis(kind(), table, changed(on_y, swap.changes));
  Names expected = before->chosen_columns({});
  std::ranges::replace(expected, "a", "a2");
  CHECK(swapped->chosen_columns({}) == expected);
  const Json summary = swapped->summary();
  CHECK(summary["unconstrained"]["selected"][0] == "a");
  CHECK(summary["unconstrained"]["error_over_main"]["value"].get<double>() ==
        Approx(summary["unconstrained"]["metrics"]["rmse"].get<double>() - summary["metrics"]["rmse"].get<double>()));
  CHECK_THAT(swapped->findings(table, {}).summary.back(), mentions("higher than without them"));
  CHECK(action_starting(swapped->findings(table, {{"feature", "a"}}), "Swap").changes ==
        Values{{"swap-in", Names{}}, {"swap-out", Names{}}});
}

TEST_CASE("a swap for a loose stand-in brings in no other column to make up for it") {
  Simulation simulation(300, 4);
  const Numbers heat = simulation.add_normal("heat");
  const Numbers load = simulation.add_normal("load");
  for (const char* name : {"gauge", "probe"})
    simulation.add(name, [&](std::size_t row) { return heat[row] + 0.8 * simulation.noise(); });
  simulation.add("y", [&](std::size_t row) { return 2 * heat[row] + load[row] + 0.5 * simulation.noise(); });
  const Values swap = {{"swap-out", Names{"heat"}}, {"swap-in", Names{"gauge"}}};
  CHECK(run_analysis(kind(), simulation.table(), changed(on_y, swap))->chosen_columns({}) == Names{"gauge", "load"});
}

TEST_CASE("a column that is known to matter wins over its stand-in, but is not kept for nothing") {
  const Table table = planted_table(300, 3);
  for (const char* method : {"hierarchy", "lasso", "mrmr", "stepwise"}) {
    CAPTURE(method);
    const ResultPointer result =
        run_analysis(kind(), table, changed(on_y, {{"method", method}, {"known", Names{"a2", "c2", "noise1"}}}));
    const Names kept = result->chosen_columns({});
    CHECK(initials(kept) == "abc");
    CHECK((contains(kept, "a2") && contains(kept, "c2")));
    const Findings findings = result->findings(table, {});
    CHECK_THAT(findings.summary.back(), mentions("higher than without them"));
    CHECK_THAT(joined(findings.caveats, " "), mentions("You know “noise1”"));
  }
}

TEST_CASE("the EYE penalty shares an effect among known columns, where the lasso gives it to their sum") {
  Simulation simulation(400, 2);
  const Numbers first = simulation.add_normal("first");
  const Numbers second = simulation.add_normal("second");
  simulation.add("total", [&](std::size_t row) { return first[row] + second[row]; });
  simulation.add("y", [&](std::size_t row) { return first[row] + second[row] + simulation.noise(); });
  const auto kept = [&](const Names& known) {
    return run_analysis(kind(), simulation.table(), changed(on_y, {{"method", "lasso"}, {"known", known}}))
        ->chosen_columns({});
  };
  CHECK(kept({}) == Names{"total"});
  CHECK(initials(kept({"first", "second"})) == "fs");
}

TEST_CASE("leaving a column out from the findings uses the form's one list, and says what it costs") {
  const Table table = planted_table(300, 2);
  const Action leave = action_starting(run_analysis(kind(), table, on_y)->findings(table, {{"feature", "a"}}), "Leave");
  CHECK(leave.changes == Values{{"ignore", Names{"a"}}, {"measure-leaving-out", true}});
  const ResultPointer result = run_analysis(kind(), table, changed(on_y, leave.changes));
  CHECK(result->summary() == run_analysis(kind(), table, changed(on_y, {{"bar", Names{"a"}}}))->summary());
  const Findings findings = result->findings(table, {{"feature", "a"}});
  CHECK(result->chosen_columns({}).front() == "a2");
  CHECK_THAT(findings.headline, mentions("all 7 columns"));
  CHECK_THAT(findings.summary.back(), mentions("higher than without them"));
  CHECK(action_starting(findings, "Let the search").changes == Values{{"ignore", Names{}}});
}

TEST_CASE("impossible choices of columns are refused") {
  const auto refusal = [](const Values& changes) {
    return refusal_of([&] { run_analysis(kind(), planted_table(40, 0), changed(on_y, changes)); });
  };
  CHECK_THAT(refusal({{"pin", Names{"a"}}, {"bar", Names{"a"}}}).what(), mentions("both"));
  CHECK(refusal({{"pin", Names{"y"}}}).setting() == "pin");
  CHECK(refusal({{"pin", Names{"a", "b"}}, {"max-features", 1.0}}).remedies().size() == 1);
  CHECK(refusal({{"bar", Names{"a", "a2", "b", "b2", "c", "c2"}}}).setting() == "ignore");
  CHECK(refusal({{"known", Names{"a"}}, {"ignore", Names{"a"}}}).setting() == "known");
  CHECK(refusal({{"swap-in", Names{"a2"}}}).remedies().size() == 1);
}

TEST_CASE("without a target, one of each group is kept") {
  const Table table = planted_table(100, 1);
  const ResultPointer result =
      run_analysis(kind(), table, {{"ignore", Names{"y"}}, {"pin", Names{"b2"}}, {"bar", Names{"c"}}});
  CHECK(result->summary()["selected"] == Json::array({"b2", "a", "c2", "noise0"}));
  CHECK_THAT(result->findings(table, {}).headline, mentions("3 groups"));
  const Values expert = {
      {"ignore", Names{"y"}}, {"known", Names{"c2"}}, {"swap-out", Names{"a"}}, {"swap-in", Names{"a2"}}};
  CHECK(run_analysis(kind(), table, expert)->chosen_columns({}) == Names{"c2", "a2", "b", "noise0"});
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
