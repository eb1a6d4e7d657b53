#include "core/analysis/measured_lift.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// “Banner” does nothing, but is shown to keen buyers. “Post” adds ten points.
Table paths_with_idle_banner() {
  return path_table({{"Web", 50, 950}, {"Post", 150, 850}, {"Web > Banner", 400, 600}, {"Post > Banner", 460, 540}});
}

Table lift_table(const std::string& channel, const Estimate& found) {
  return Table({Column::of_texts("channel", {channel}), Column::of_numbers("incremental", {found.value}),
                Column::of_numbers("low", {found.low}), Column::of_numbers("high", {found.high})});
}

double conversions_under(const Json& answer, const char* model, const char* channel) {
  return answer["models"][model]["channels"][channel]["conversions"];
}

class HeldBack final : public Result, public MeasuresLift {
 public:
  explicit HeldBack(std::vector<MeasuredLift> measured) : lifts_(std::move(measured)) {}

  Json stored() const override { return {}; }
  Json summary() const override { return {}; }
  Findings findings(const Table& /*table*/, const Values& /*view*/) const override { return {}; }
  Table exported(const std::string& /*what*/, const Table& table, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    return table;
  }
  std::vector<MeasuredLift> lifts() const override { return lifts_; }

 private:
  std::vector<MeasuredLift> lifts_;
};

Outputs experiment_that_found(std::vector<MeasuredLift> lifts) {
  return {{"experiment", {.result = std::make_shared<HeldBack>(std::move(lifts))}}};
}

}  // namespace

TEST_CASE("one test takes the credit from an idle channel, and gives it to the baseline") {
  const Table table = paths_with_idle_banner();
  const Json before = answer_for(table, path_roles());
  CHECK_THAT(before["headline"].get<std::string>(), mentions("“Banner” earns the most"));
  CHECK(before["test_next"] == "Banner");

  const Json after = answer_for(table, path_roles(), {}, {{"tests", lift_table("banner", {-5, -40, 30})}});
  CHECK(after["main_model"] == "calibrated");
  CHECK_THAT(after["headline"].get<std::string>(), mentions("“Post” earns the most"));
  CHECK(after["test_next"] == "Post");
  CHECK(conversions_under(after, "calibrated", "Banner") == 0);
  CHECK(conversions_under(after, "calibrated", "Post") == conversions_under(before, "shapley", "Post"));
  CHECK(after["models"]["calibrated"]["baseline"]["conversions"] ==
        Approx(before["models"]["shapley"]["baseline"]["conversions"].get<double>() +
               conversions_under(before, "shapley", "Banner")));
}

TEST_CASE("retargeting that only follows keen buyers leads every time, until one noisy test") {
  Random random(GENERATE(range(std::uint64_t{0}, std::uint64_t{10})));
  std::vector<PathRow> rows;
  for (int user = 0; user < 8000; ++user) {
    const bool is_keen = random.chance(0.2);
    const bool has_mail = random.chance(0.5);
    const double won = random.chance((is_keen ? 0.5 : 0.02) + (has_mail ? 0.06 : 0)) ? 1 : 0;
    rows.push_back(
        {(has_mail ? "Mail"s : "Web"s) + (random.chance(is_keen ? 0.85 : 0.05) ? " > Banner" : ""), won, 1 - won});
  }
  const Table table = path_table(rows);
  const auto headline_with = [&](const std::map<std::string, Table>& tests) {
    return answer_for(table, path_roles(), {}, tests)["headline"].get<std::string>();
  };
  CHECK_THAT(headline_with({}), mentions("“Banner” earns the most"));
  CHECK_THAT(headline_with({{"tests", lift_table("Banner", normal_interval(random.normal(0, 35), 35))}}),
             mentions("“Mail” earns the most"));
}

TEST_CASE("a test counts by its precision, typed or in a table") {
  const Table table = paths_with_idle_banner();
  const double by_paths = conversions_under(answer_for(table, path_roles()), "shapley", "Banner");
  const Json typed = answer_for(table, path_roles(), {{"lifts", Grid{{"Banner", {100, by_paths / 2}}}}});
  const double weight = 1 / (1 + std::pow(0.75 * 2 * z_95, 2));
  CHECK(conversions_under(typed, "calibrated", "Banner") == Approx(100 + weight * (by_paths - 100)));
  CHECK_THROWS_AS(answer_for(table, path_roles(), {}, {{"tests", lift_table("Banner", {5, 9, 1})}}), Refusal);
}

TEST_CASE("a test that finds more than the baseline holds takes the rest from untested channels") {
  const Json answer = answer_for(paths_with_idle_banner(), path_roles(), {{"lifts", Grid{{"Post", {600, 0.01}}}}});
  double sum = answer["models"]["calibrated"]["baseline"]["conversions"];
  for (const char* channel : {"Web", "Post", "Banner"}) sum += conversions_under(answer, "calibrated", channel);
  CHECK(sum == Approx(1060));
  CHECK(conversions_under(answer, "calibrated", "Post") == Approx(600));
}

TEST_CASE("a linked experiment is a test of the channel that the user names") {
  const Table table = paths_with_idle_banner();
  const Outputs linked = experiment_that_found({MeasuredLift{"group", "shown", {0.1, 0.099, 0.101}}});
  const Refusal question = refusal_of([&] { run_analysis(kind(), table, path_roles(), {}, linked); });
  const Values answer = item_with(question.remedies(), "Banner"s, &Remedy::label).changes;
  const Json summary = run_analysis(kind(), table, path_roles(answer), {}, linked)->summary();
  CHECK(conversions_under(summary, "calibrated", "Banner") == Approx(86).epsilon(0.001));
}

TEST_CASE("of several treatments, the tested channel takes the lift of its own") {
  const Outputs linked = experiment_that_found(
      {MeasuredLift{"group", "Web", {0.5, 0.499, 0.501}}, MeasuredLift{"group", "Banner", {0.1, 0.099, 0.101}}});
  const Values settings = path_roles({{"tested-channel", "Banner"s}});
  const Json summary = run_analysis(kind(), paths_with_idle_banner(), settings, {}, linked)->summary();
  CHECK(conversions_under(summary, "calibrated", "Banner") == Approx(86).epsilon(0.001));
}

}  // namespace assay::test
