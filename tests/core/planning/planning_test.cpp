#include "core/planning/planning.h"

#include <map>

#include "core/base/random.h"
#include "core/planning/power.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

Json size_for(const Values& settings, const Values& view = {}) {
  return run_analysis(planning::kind(), {}, settings)->decision_summary({}, view);
}

Table members(std::size_t count) {
  Names tiers;
  Names shops;
  for (std::size_t row = 0; row < count; ++row) {
    tiers.emplace_back(row % 10 == 0 ? "gold" : "plain");
    shops.push_back("shop " + std::to_string(row / 20));
  }
  return Table({Column::of_texts("tier", tiers), Column::of_texts("shop", shops)});
}

}  // namespace

TEST_CASE("sizes agree with the examples of R's power.prop.test and power.t.test") {
  CHECK(size_for({{"rate", 0.5}, {"lift", 0.5}, {"power", 0.9}})["per_arm"].get<double>() == Approx(77).margin(1));
  CHECK(size_for({{"mean", 10.0}, {"deviation", 1.0}, {"lift", 0.1}, {"power", 0.9}})["per_arm"] == 23);
}

TEST_CASE("unequal arms, more treatments and clusters each take more people") {
  const Values plain = {{"mean", 50.0}, {"deviation", 40.0}, {"lift", 0.02}};
  const auto times = [&](const Values& changes, const std::string& key) {
    return size_for(changed(plain, changes))[key].get<double>() / size_for(plain)[key].get<double>();
  };
  CHECK(times({{"control-share", 0.1}}, "people") == Approx(0.25 / 0.09).epsilon(0.001));
  CHECK(times({{"treatments", 2.0}}, "per_arm") == Approx(std::pow((2.2414 + 0.8416) / 2.8016, 2)).epsilon(0.001));
  CHECK(times({{"cluster-size", 21.0}, {"correlation", 0.05}}, "people") == Approx(2).epsilon(0.002));
}

TEST_CASE("a simulated test of the planned size has the planned power") {
  const planning::TestDesign design{.level = 0.3, .control_share = 0.25};
  const double people = planning::people_needed(design, -0.4, 0.8);
  Random random(1);
  constexpr int trials = 1'500;
  int found = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::array<double, 2> rows = {};
    std::array<double, 2> yeses = {};
    for (int person = 0; person < people; ++person) {
      const bool treated = person % 4 > 0;
      ++rows[treated];
      yeses[treated] += random.chance(treated ? 0.18 : 0.3);
    }
    const double pooled = (yeses[0] + yeses[1]) / people;
    found +=
        yeses[0] / rows[0] - yeses[1] / rows[1] > z_95 * std::sqrt(pooled * (1 - pooled) * (1 / rows[0] + 1 / rows[1]));
  }
  CHECK(found == Approx(0.8 * trials).margin(0.03 * trials));
  CHECK(planning::detectable_lift(design, people, 0.8, -1) == Approx(-0.4).margin(0.002));
}

TEST_CASE("the handle gives the lift and the days of another size") {
  const Values settings = {{"mean", 20.0}, {"deviation", 10.0}, {"per-day", 100.0}};
  const Json size = size_for(settings, {{"people", 10'000.0}});
  CHECK(size["detectable_lift"].get<double>() == Approx(2.8016 * 10 * 2 / 100 / 20).epsilon(0.001));
  CHECK(size["days"] == 100);
  const ResultPointer loaded = planning::kind().load(run_analysis(planning::kind(), {}, settings)->stored(), {});
  const Findings findings = loaded->findings({}, {{"people", 10'000.0}});
  CHECK_THAT(findings.headline, mentions("5,000 in each arm, can detect a lift of 2.8%") && mentions("100 days"));
  CHECK(std::get<XyPlot>(findings.sections[0].figures[0].plot).markers[0].view_key == "people");
}

TEST_CASE("figures that describe no test are refused by name") {
  const auto fault = [](const Values& settings) { return refusal_of([&] { size_for(settings); }).setting(); };
  CHECK(fault({}) == "rate");
  CHECK(fault({{"rate", 0.2}, {"lift", 10.0}}) == "lift");
  CHECK(fault({{"mean", 3.0}}) == "deviation");
  CHECK(fault({{"rate", 0.2}, {"cluster-size", 30.0}}) == "correlation");
}

TEST_CASE("the draw is seeded, and even within each stratum") {
  const Table table = members(3'000);
  const auto draw = [&](double seed) {
    const Values settings = {{"rate", 0.2}, {"treatments", 2.0}, {"stratify", Names{"tier"}}, {"seed", seed}};
    return run_analysis(planning::kind(), table, settings)->exported("assignment", table, {{"people", 1'500.0}}, {});
  };
  const Table drawn = draw(1);
  std::map<std::string, int> gold;
  for (std::size_t row = 0; row < drawn.rows(); ++row)
    gold[drawn.column("arm").text(row)] += drawn.column("tier").text(row) == "gold";
  CHECK(drawn.rows() == 1'500);
  CHECK(gold == std::map<std::string, int>{{"control", 50}, {"treatment 1", 50}, {"treatment 2", 50}});
  CHECK(draw(1).column("arm").fingerprint() == drawn.column("arm").fingerprint());
  CHECK(draw(2).column("arm").fingerprint() != drawn.column("arm").fingerprint());
}

TEST_CASE("a cluster goes whole into one arm") {
  const Table table = members(400);
  const ResultPointer result =
      run_analysis(planning::kind(), table, {{"rate", 0.2}, {"cluster", "shop"}, {"correlation", 0.1}});
  CHECK(result->summary()["design_effect"].get<double>() == Approx(2.9));
  CHECK_THAT(result->findings(table, {}).summary.front(), mentions("only 400 people"));
  const Column arms = result->exported("assignment", table, {}, {}).column("arm");
  CHECK(std::ranges::count(arms.codes(), 0) == 200);
  for (std::size_t row = 0; row < table.rows(); ++row) REQUIRE(arms.codes()[row] == arms.codes()[row / 20 * 20]);
}

TEST_CASE("the levels before and after a lift have the digits that tell them apart") {
  const auto headline = [](const Values& settings) {
    return run_analysis(planning::kind(), {}, settings)->findings({}, {}).headline;
  };
  CHECK_THAT(headline({{"rate", 0.05}, {"lift", 0.05}}), mentions("from 5% to 5.25%"));
  CHECK_THAT(headline({{"rate", 0.05}, {"lift", -0.005}}), mentions("from 5% to 4.975%"));
  CHECK_THAT(headline({{"mean", 1000.0}, {"deviation", 5.0}, {"lift", 0.0002}}), mentions("from 1,000 to 1,000.2."));
}

}  // namespace assay::test
