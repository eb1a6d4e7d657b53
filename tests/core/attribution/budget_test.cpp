#include "core/attribution/decisions/budget.h"
#include "core/attribution/findings/findings.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

Table three_shops() { return path_table({{"Radio", 90, 0, 900}, {"Flyers", 25, 0, 250}, {"Ads", 16, 0, 160}}); }

Json plan_of_shops(const Values& view) {
  const Values spend = {{"spend", Grid{{"Radio", {100}}, {"Flyers", {100}}, {"Ads", {400}}}}, {"model", "last"s}};
  return answer_for(three_shops(), path_roles(), changed(spend, view));
}

double planned_on(const Json& answer, const char* channel) { return answer["budget"]["channels"][channel]["planned"]; }

/// A simulated log of 30 weeks. “Paid” and “Video” bring visitors as their spend to the powers 0.3 and 0.8, and
/// “Organic” costs nothing. A season lifts every channel, and the spend on “Paid” follows it.
std::pair<Table, Table> log_with_weekly_spend(std::uint64_t seed, double variation) {
  Random random(seed);
  std::vector<LogRow> rows;
  std::vector<double> weeks, paid, video;
  for (int week = 0; week < 30; ++week) {
    const double season = std::exp(0.4 * std::sin(week / 3.0));
    weeks.push_back(week * 7 * 86'400.0);
    paid.push_back(100 * std::pow(season, variation) * std::exp(random.normal(0, 0.5 * variation)));
    video.push_back(100 * std::exp(random.normal(0, 0.5 * variation)));
    for (const auto& [name, reach] : {std::pair("Paid", std::pow(paid.back() / 100, 0.3)),
                                      {"Video", std::pow(video.back() / 100, 0.8)},
                                      {"Organic", 1.0}}) {
      for (int visitor = 0; visitor < 150 * reach * season; ++visitor) {
        const std::string user = std::to_string(rows.size());
        const double day = 7 * week + random.uniform(0, 7);
        rows.push_back({user, day, name});
        if (random.chance(0.25)) rows.push_back({user, day + random.uniform(0, 10), "", 1, 20});
      }
    }
  }
  return {log_table(rows), Table({Column::of_times("week", weeks), Column::of_numbers("paid", paid),
                                  Column::of_numbers("VIDEO", video)})};
}

}  // namespace

TEST_CASE("without a total, each channel is spent on until its next unit only pays for itself") {
  // The best spend is today's times (elasticity × margin × value ÷ today's)².
  const Json free = plan_of_shops({{"max-move", 1000.0}, {"margin", 40.0}});
  CHECK(planned_on(free, "Radio") == Approx(324));
  CHECK(planned_on(free, "Flyers") == Approx(25));
  CHECK(free["budget"]["channels"]["Radio"]["marginal_return"] == Approx(1));
  CHECK(free["budget"]["channels"]["Radio"]["conversions"] == Approx(162));

  const Json usual = plan_of_shops({});
  CHECK(planned_on(usual, "Radio") == Approx(130));
  CHECK(planned_on(usual, "Ads") == Approx(280));
  CHECK_THAT(usual["headline"].get<std::string>(), mentions("400 of the 600 spent returns less than it costs"));
}

TEST_CASE("a total is never exceeded, and limits and a dragged spend hold") {
  CHECK(plan_of_shops({{"budget", 200.0}})["budget"]["planned"] == Approx(200));
  CHECK(plan_of_shops({{"budget", 5000.0}})["budget"]["planned"] == Approx(780));
  const Json held = plan_of_shops(
      {{"budget", 600.0}, {"limits", Grid{{"Radio", {0, 110}}}}, {"try", "Flyers"s}, {"try-spend", 50.0}});
  CHECK(planned_on(held, "Radio") == Approx(110));
  CHECK(planned_on(held, "Flyers") == Approx(50));
  CHECK(planned_on(held, "Ads") == Approx(440));
}

TEST_CASE("a year's data make a quarter's plan") {
  const Json quarter = plan_of_shops({{"plan-for", "quarter"s}, {"data-days", 365.25}});
  CHECK(planned_on(quarter, "Radio") == Approx(130.0 / 4));
  CHECK_THAT(quarter["headline"].get<std::string>(), mentions(" a quarter"));
  CHECK(planned_on(plan_of_shops({{"plan-for", "quarter"s}}), "Radio") == Approx(130));
}

TEST_CASE("no move of money improves on the split") {
  Random random(3);
  Budget budget{.total = 600};
  for (std::size_t channel = 0; channel < 6; ++channel) {
    budget.lines.push_back({.channel = channel,
                            .today = 100,
                            .earned = {random.uniform(20, 400)},
                            .elasticity = {random.uniform(0.1, 0.9)},
                            .least = 40,
                            .most = 170});
  }
  split_budget(budget);
  CHECK(budget.sum(&BudgetLine::planned) == Approx(600));
  for (const BudgetLine& from : budget.lines) {
    for (const BudgetLine& to : budget.lines) {
      if (from.planned - 0.1 < from.least || to.planned + 0.1 > to.most) continue;
      CHECK(to.earned.value * (to.growth_at(to.planned + 0.1) - to.growth_at(to.planned)) <=
            from.earned.value * (from.growth_at(from.planned) - from.growth_at(from.planned - 0.1)));
    }
  }
}

TEST_CASE("totals, costs per touch and commissions add up, and a small commission is asked about") {
  const Table table = path_table({{"A > A > B", 10, 40, 1000}, {"A", 10, 40, 500}, {"C", 5, 5, 100}});
  const Values merged = path_roles({{"merge-repeats", true}});
  // A: 50 + 150 touches at 2, for merged touches were paid for. B: 15% of the 1,000 that it closes.
  const Json typed = answer_for(table, merged, {{"spend", Grid{{"A", {50, 2, 0}}, {"B", {0, 0, 15}}}}});
  CHECK(typed["budget"]["spend"] == Approx(350 + 150));

  const Table costs({Column::of_texts("Source", {"a", "B", "Total"}), Column::of_numbers("CPC", {2, blank, 2}),
                     Column::of_numbers("Commission", {blank, 0.5, blank})});
  const Json asked = answer_for(table, merged, {}, {{"spend", costs}});
  CHECK_FALSE(asked.contains("budget"));
  CHECK_THAT(asked["headline"].get<std::string>(), mentions("50% of the value, or 0.5%"));
  CHECK(answer_for(table, merged, {{"commission", "fraction"s}}, {{"spend", costs}})["budget"]["spend"] == Approx(800));
  const Values retyped = {{"commission", "percent"s}, {"spend", Grid{{"A", {0, 1}}}}};
  CHECK(answer_for(table, merged, retyped, {{"spend", costs}})["budget"]["spend"] == Approx(155));
}

TEST_CASE("a yield per click, or a cost per thousand, is not taken for the cost of a touch") {
  const Table table = path_table({{"A > B", 10, 40, 1000}, {"A", 10, 40, 500}});
  const Table costs({Column::of_texts("Source", {"A"}), Column::of_numbers("Revenue per click", {9}),
                     Column::of_numbers("Cost per 1000 impressions", {5}), Column::of_numbers("CPC", {2})});
  CHECK(answer_for(table, path_roles(), {}, {{"spend", costs}})["budget"]["spend"] == Approx(200));
}

TEST_CASE("the controls stay as they are while spend is typed") {
  const auto controls_with = [](const Grid& spend) {
    const Findings findings = make_findings(outcome_of(three_shops(), path_roles()), {.spend = spend});
    return keys_of(section_called(findings, "Money").controls);
  };
  CHECK(controls_with({{"Ads", {5}}}) == controls_with({}));
  CHECK(controls_with({{"Ads", {5, 0, 0.5}}}) == controls_with({}));
}

TEST_CASE("the main button puts the grid of spend away") {
  const Outcome outcome = outcome_of(three_shops(), path_roles());
  const Grid spend = {{"Ads", {5}}};
  const Findings typing = make_findings(outcome, {.spend = spend});
  const Values done = changed({{"spend", spend}}, section_called(typing, "Money").actions.at(0).changes);
  const Findings planned = make_findings(outcome, attribution::read_view(done));
  CHECK_FALSE(contains(section_called(planned, "Money").controls, "spend", &Field::key));
  CHECK(section_called(planned, "Money").actions.at(0).label == "Export the plan");
}

TEST_CASE("spend follows its channels into a group") {
  const Table spend({Column::of_texts("channel", {"Radio", "Flyers", "Ads"}), Column::of_numbers("Q1", {5, 7, 11})});
  const Json answer =
      answer_for(three_shops(), path_roles({{"groups", "Offline = Radio, Flyers"s}}), {}, {{"spend", spend}});
  CHECK(answer["budget"]["channels"]["Offline"]["spend"] == Approx(12));
}

TEST_CASE("dated spend counts only within the dates of the log") {
  const Table log = log_table({{"u", 7.5, "A", 1, 9}, {"v", 16.5, "A"}});
  const Table spend({Column::of_times("week", {0, 7 * 86'400.0, 14 * 86'400.0}),
                     Column::of_texts("channel", {"A", "A", "A"}), Column::of_numbers("cost", {700, 70, 7})});
  CHECK(answer_for(log, log_roles(), {}, {{"spend", spend}})["budget"]["spend"] == Approx(70 + 3));
}

TEST_CASE("elasticities are estimated from spend that varies, and a season does not pass for one") {
  const auto lines_for = [](double variation) {
    const auto [log, spend] = log_with_weekly_spend(1, variation);
    return answer_for(log, log_roles(), {}, {{"spend", spend}})["budget"]["channels"];
  };
  const Json varied = lines_for(1);
  CHECK(varied["Paid"]["elasticity_is"] == "estimated");
  CHECK(varied["Paid"]["elasticity"] == Approx(0.3).margin(0.12));
  CHECK(varied["Video"]["elasticity"] == Approx(0.8).margin(0.12));
  CHECK(lines_for(0.05)["Paid"]["elasticity_is"] == "assumed");
}

}  // namespace assay::test
