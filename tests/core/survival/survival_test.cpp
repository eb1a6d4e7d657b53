#include "core/survival/survival.h"

#include "core/analysis/shareable_model.h"
#include "core/survival/input/events.h"
#include "core/survival/input/grouping.h"
#include "core/survival/judging/accuracy.h"
#include "core/survival/models/kaplan_meier.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

using survival::Spells;
using survival::Status;

Spells spells_of(std::vector<double> durations, std::vector<std::uint8_t> gone) {
  return {all_rows(durations.size()), std::move(durations), std::move(gone)};
}

/// Remission times of Freireich and others (1963), with 6-MP in group 0 and placebo in group 1.
std::pair<Spells, std::vector<std::uint8_t>> leukaemia_trial() {
  const std::vector<std::vector<int>> signed_weeks = {
      {6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35},
      {1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23}};
  std::vector<std::tuple<int, bool, std::uint8_t>> patients;
  for (std::uint8_t group = 0; group < 2; ++group) {
    for (const int weeks : signed_weeks[group]) patients.emplace_back(std::abs(weeks), weeks > 0, group);
  }
  std::ranges::sort(patients);
  Spells spells{.rows = all_rows(patients.size())};
  std::vector<std::uint8_t> groups;
  for (const auto& [weeks, relapsed, group] : patients) {
    spells.durations.push_back(weeks);
    spells.gone.push_back(relapsed);
    groups.push_back(group);
  }
  return {spells, groups};
}

/// Cast pipes fail early or never, and plastic ones wear out. Most are still in the ground.
Table pipes(std::size_t count) {
  Random random(5);
  std::vector<double> years;
  std::vector<double> inspections;
  std::vector<double> depth;
  Names material;
  Names state;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_cast = random.chance(0.5);
    const double draw = -std::log(1 - random.uniform());
    const double life = is_cast ? 200 * draw * draw : 40 * std::pow(draw, 0.25);
    years.push_back(std::min(life, random.uniform(0, 50)));
    inspections.push_back(std::floor(years.back() * random.uniform(0.5, 3)));
    depth.push_back(random.uniform(1, 3));
    material.emplace_back(is_cast ? "cast" : "plastic");
    state.emplace_back(life <= years.back() ? "failed" : "working");
  }
  return Table({Column::of_texts("material", material), Column::of_numbers("depth", depth),
                Column::of_numbers("inspections", inspections), Column::of_numbers("years", years),
                Column::of_texts("status", state)});
}

ResultPointer survive(const Table& table, const Values& settings = {}) {
  return run_analysis(survival::kind(), table, survival::kind().guess(table, settings));
}

const Section& tab(const Findings& findings, const std::string& title) {
  return item_with(findings.sections, title, &Section::title);
}

}  // namespace

TEST_CASE("Kaplan-Meier, Greenwood and the log-rank test match the published leukaemia trial") {
  const auto [spells, groups] = leukaemia_trial();
  Spells treated;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    if (groups[i] == 0) treated.add(spells, i);
  }
  const survival::KaplanMeier curve(treated);
  CHECK(curve.staying(6) == Approx(0.857).margin(0.001));
  CHECK(curve.staying(23) == Approx(0.448).margin(0.001));
  CHECK(curve.staying(23) * std::sqrt(curve.steps().back().greenwood) == Approx(0.1346).margin(0.0001));
  CHECK(curve.median().value == 23);
  CHECK(is_blank(curve.estimate(36).value));
  CHECK(survival::at_risk(treated, 10) == 15);
  CHECK(survival::log_rank(spells, groups, 2).statistic == Approx(16.79).margin(0.01));
}

TEST_CASE("concordance and the Brier score allow for censoring") {
  const Spells spells = spells_of({1, 2, 3, 3, 4}, {1, 0, 1, 0, 1});
  // The first row outranks three of four and ties one; the third outranks one of two.
  CHECK(survival::concordance(spells, std::vector<double>{5, 5, 2, 3, 1}) == Approx(4.5 / 6));
  const std::vector<double> terms = survival::brier_terms(spells, std::vector<double>{0.2, 0.5, 0.5, 0.9, 0.7}, 2.5);
  CHECK(terms[0] == Approx(0.04));
  CHECK(terms[1] == 0);
  CHECK(terms[4] == Approx(0.09 / 0.75));
}

TEST_CASE("bands of the curve hold the truth about 95 times in 100 under heavy censoring") {
  int held = 0;
  for (std::uint64_t trial = 0; trial < 400; ++trial) {
    Random random(trial);
    std::vector<std::pair<double, bool>> rows;
    for (int row = 0; row < 200; ++row) {
      const double life = -50 * std::log(1 - random.uniform());
      const double watched = random.uniform(0, 20);
      rows.emplace_back(std::min(life, watched), life < watched);
    }
    std::ranges::sort(rows);
    Spells spells{.rows = all_rows(rows.size())};
    for (const auto& [duration, gone] : rows) {
      spells.durations.push_back(duration);
      spells.gone.push_back(gone);
    }
    const Estimate staying = survival::KaplanMeier(spells).estimate(12);
    held += staying.low <= std::exp(-12.0 / 50) && std::exp(-12.0 / 50) <= staying.high;
  }
  CHECK(held >= 368);
  CHECK(held <= 392);
}

TEST_CASE("copies of rows count once in a variance") {
  const Spells spells = spells_of({1, 1, 2, 2, 3, 3}, {1, 1, 0, 0, 1, 1});
  CHECK(survival::design_effect_of(spells, std::vector<Code>{0, 0, 1, 1, 2, 2}) == Approx(2));
}

TEST_CASE("an event column is read by its words, or asked about") {
  const auto first_status = [](const std::string& name, const Names& cells) {
    return survival::read_events(Column::of_texts(name, cells), {}).statuses[0];
  };
  CHECK(first_status("churned", {"Yes", "No"}) == Status::Gone);
  CHECK(first_status("is_active", {"Yes", "No"}) == Status::StillThere);
  CHECK(first_status("state", {"Cancelled", "Cancelled", "Active"}) == Status::Gone);
  CHECK(first_status("state", {"Not active", "Active"}) == Status::Gone);
  CHECK(first_status("state", {"", "moved away"}) == Status::StillThere);
  CHECK(refusal_of([&] { first_status("status", {"1", "2"}); }).remedies().size() == 2);
}

TEST_CASE("the model lets risks cross, leaves out a running total, and survives saving") {
  const Table table = pipes(1'200);
  const ResultPointer result = survive(table);
  CHECK(result->inputs() == Names{"material", "depth"});
  const Table fresh({Column::of_texts("material", {"cast", "plastic"}), Column::of_numbers("depth", {2, 2})});
  const auto staying = [&](const Result& model, double horizon) {
    return model.score(fresh, {.view = {{"horizon", horizon}}}, {}).columns.column("staying");
  };
  for (const double horizon : {10, 40}) {
    const Column chances = staying(*result, horizon);
    CHECK(chances.numbers()[0] == Approx(std::exp(-std::sqrt(horizon / 200))).margin(0.06));
    CHECK(chances.numbers()[1] == Approx(std::exp(-std::pow(horizon / 40, 4))).margin(0.06));
  }

  const Findings findings = result->findings(table, {{"period-value", 10.0}});
  CHECK_THAT(findings.headline, mentions("years"));
  CHECK_THAT(tab(findings, "Drivers").paragraphs[0],
             mentions("(riskiest: cast), and going late on “material” (riskiest: plastic)"));
  const Table list = result->exported("remaining", table, {{"period-value", 10.0}}, {});
  CHECK(std::ranges::is_sorted(list.column("staying_on").numbers()));
  CHECK(list.column("material").text(0) == "plastic");
  CHECK(list.column("remaining_value").numbers()[0] == Approx(10 * list.column("remaining_time").numbers()[0]));

  CHECK(survival::kind().load(result->stored(), table)->summary() == result->summary());
  const Json bare = dynamic_cast<const ShareableModel&>(*result).stored_without_rows(table, 5);
  CHECK(staying(*survival::kind().load(bare, table.take({})), 10).numbers()[0] ==
        Approx(staying(*result, 10).numbers()[0]).margin(0.02));
  CHECK_THROWS_AS(survival::kind().load(result->stored(), table.take(all_rows(10))), Refusal);
}

TEST_CASE("dates give durations and cohorts, and a blank or far end means still there") {
  constexpr double day = 86'400;
  constexpr double new_year_2024 = 1'704'067'200;
  constexpr double year_9999 = 253'402'214'400;
  const auto dates = [&](std::string name, std::vector<double> days) {
    for (double& date : days) date = std::min(new_year_2024 + date * day, year_9999);
    return Column::of_times(std::move(name), std::move(days));
  };
  const Table table(
      {dates("signed_up", {0, 0, 0, 0, 155, 160, 50}), dates("closed", {10, 40, blank, 1e7, 170, blank, 20})});
  const ResultPointer result = survive(table);
  const Json summary = result->summary();
  CHECK(summary["rows"] == 6);
  CHECK(summary["events"] == 3);
  CHECK(summary["unit"] == "day");
  CHECK(summary["curve"][1]["time"] == 15);
  CHECK(summary["curve"][1]["staying"].get<double>() == Approx(5.0 / 6 * 3 / 4));
  CHECK(survive(table, {{"until", "2024-01-31"}})->summary()["events"] == 1);

  const Table paying = table.with(Column::of_numbers("weekly rent", std::vector<double>(table.rows(), 70)));
  const Table valued = survive(paying, {{"value", "weekly rent"}})->exported("curves", paying, {}, {});
  CHECK(valued.column("lifetime_value").numbers()[0] == Approx(10 * valued.column("expected_time").numbers()[0]));

  const Findings findings = result->findings(table, {});
  const Listing& cohorts = tab(findings, "Cohorts").listings[0];
  REQUIRE(cohorts.rows.size() == 2);
  CHECK(cohorts.rows[0][0] == Cell("2024-01"));
  CHECK(cohorts.rows[0].back() == Cell(0.5));
}

TEST_CASE("the one hard stage of a course is its bottleneck, and expected time is the area under the curve") {
  Random random(3);
  Names stages;
  std::vector<double> dropped;
  for (int student = 0; student < 1'500; ++student) {
    int stage = 1;
    while (stage <= 10 && !random.chance(stage == 4 ? 0.2 : 0.05)) ++stage;
    stages.push_back(fmt::format("Module {}", std::min(stage, 10)));
    dropped.push_back(stage <= 10);
  }
  const Table table({Column::of_texts("last module", stages), Column::of_numbers("dropped", dropped)});
  const ResultPointer result = survive(table, {{"duration", "last module"}});
  const Json bottlenecks = result->decision_summary(table, {})["bottlenecks"];
  REQUIRE(bottlenecks.size() == 1);
  CHECK(bottlenecks[0]["to"] == 4);

  double area = 1;
  for (const Json summary = result->summary(); const Json& point : summary["curve"]) {
    if (point["time"] < 10) area += point["staying"].get<double>();
  }
  CHECK(result->exported("curves", table, {}, {}).column("expected_time").numbers()[0] == Approx(area).epsilon(0.001));
}

TEST_CASE("groups of close numbers have names that differ") {
  const survival::Grouping grouping(Column::of_numbers("longitude", {122.25, 122.31, 122.4}));
  CHECK(grouping.names() == Names{"122.25", "122.31", "122.4", "(blank)"});
}

}  // namespace assay::test
