#include "core/boosting/follow_ups/comparison.h"
#include "core/boosting/follow_ups/monitor.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {
using namespace std::string_literals;

namespace {

/// `score` is a wave in `u`. Later `v` counts too, by `weight`, and its mean has moved as far.
Table season(std::size_t rows, double weight, std::uint64_t seed) {
  Random random(seed);
  TableMaker maker;
  for (std::size_t row = 0; row < rows; ++row) {
    const double u = random.uniform(-3, 3);
    const double v = random.normal(weight, 1);
    const double score = 3 * std::sin(2 * u) + weight * v + random.normal(0, 0.5);
    maker.add("u", u);
    maker.add("v", v);
    maker.add("amount", score);
    maker.add("count", std::floor(std::exp(score / 2)));
    maker.add("tier", score > 2 ? "high"s : score > -1 ? "middle"s : "low"s);
  }
  return maker.table();
}

ResultPointer checked_on(const Table& old, const ResultPointer& model, const Table& batch, bool refresh) {
  return run_analysis(boosting::monitor_kind(), old, {{"refresh", refresh}}, {},
                      {{boosting::model_role, {.result = model}}, {boosting::new_rows_role, {batch}}});
}

const Values trees_only{{"learners", Names{"tree"}}, {"validation", "holdout"s}, {"explain", "none"s}};

}  // namespace

TEST_CASE("a check names what has shifted and worsened, and nothing where nothing has") {
  const Table old = season(800, 0, 1);
  const ResultPointer model = boost(old, "amount", trees_only);
  const ResultPointer same = checked_on(old, model, season(400, 0, 2), false);
  CHECK(same->summary()["shifted"].empty());
  CHECK_THAT(same->findings(old, {}).headline, mentions("not clearly worse"));
  CHECK(same->inputs().empty());
  const ResultPointer moved =
      boosting::monitor_kind().load(checked_on(old, model, season(400, 1, 2), false)->stored(), old);
  CHECK(moved->summary()["shifted"] == Json{"v"});
  CHECK_THAT(moved->findings(old, {}).headline, mentions("has become worse"));
  CHECK(moved->findings(old, {}).actions.at(0).label == "Refresh the model");
  CHECK(checked_on(old, model, season(20, 1, 2), false)->findings(old, {}).actions.empty());
}

TEST_CASE("a refresh learns what is new from a small batch, and keeps what was learned") {
  const Table old = season(800, 0, 1);
  const Table future = season(1000, 1, 3);
  for (const auto& [target, loss, metric] :
       {std::array{"amount"s, "auto"s, "rmse"s}, {"count", "poisson", "rmse"}, {"tier", "auto", "log_loss"}}) {
    CAPTURE(target);
    const ResultPointer model = boost(old, target, changed(trees_only, {{"loss", loss}}));
    const ResultPointer refreshed =
        boosting::monitor_kind().load(checked_on(old, model, season(120, 1, 2), true)->stored(), old);
    CHECK_THAT(refreshed->findings(old, {}).headline, mentions("beats the old one"));
    CHECK(checked_on(old, refreshed, future, false)->summary()["metrics"][metric].get<double>() <
          0.8 * checked_on(old, model, future, false)->summary()["metrics"][metric].get<double>());
  }
}

TEST_CASE("models are compared on the same rows, matched by their ids") {
  Names ids;
  for (int row = 0; row < 300; ++row) ids.push_back(fmt::format("n{}z", row));
  const Table table = simulated_customers(300).with(Column::of_texts("key", ids));
  const auto with_only = [&](const Table& rows, const Names& names) {
    std::vector<Column> columns{rows.column("key"), rows.column("amount")};
    for (const std::string& name : names) columns.push_back(rows.column(name));
    return Output{.result = boost(Table(columns), "amount", {{"learners", Names{"linear"}}})};
  };
  Outputs models{{"model-1", with_only(table, {"a"})},
                 {"model-2", with_only(shuffled(table), {"a", "colour", "noise"})}};
  const AnalysisKind& kind = boosting::comparison_kind();
  const ResultPointer result = kind.load(run_analysis(kind, {}, {}, {}, models)->stored(), {});
  CHECK(result->summary()["rows"] == 300);
  CHECK(result->summary()["leaderboard"][1]["metrics"]["rmse"] ==
        Approx(models["model-1"].result->summary()["metrics"]["rmse"].get<double>()));
  CHECK_THAT(result->findings({}, {}).headline, mentions("“Model 2: 3 columns” came first") && mentions("is real"));
  CHECK_THAT(result->findings({}, {}).summary.at(0), mentions("Variation explained: "));
  models["model-2"].result = boost(table, "bought");
  CHECK_THAT(refusal_of([&] { run_analysis(kind, {}, {}, {}, models); }).what(), mentions("does not predict the same"));
}

}  // namespace assay::test
