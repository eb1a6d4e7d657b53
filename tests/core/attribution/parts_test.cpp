#include "core/attribution/parts/parts.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// A simulated log of 12 weeks from Monday, 5 January 1970. Users meet three channels each, and a few buy again and
/// again. From the seventh week, `late_share` of the touches are by “New”.
Table weekly_log(std::uint64_t seed, std::size_t users, double late_share) {
  Random random(seed);
  std::vector<LogRow> rows;
  for (std::size_t user = 0; user < users; ++user) {
    const std::string favourite = Names{"A", "B", "C"}[random.below(3)];
    const double day = 4 + random.uniform(0, 83);
    const int visits = random.chance(0.05) ? 8 : 1;
    for (int visit = 0; visit < visits; ++visit) {
      const bool is_new = random.chance(day > 46 ? late_share : 0.1);
      rows.push_back({std::to_string(user), day + visit / 10.0, is_new ? "New" : favourite});
      if (random.chance(visits > 1 ? 1 : 0.3))
        rows.push_back({std::to_string(user), day + visit / 10.0 + 0.05, "", 1, 5});
    }
  }
  return log_table(rows);
}

std::vector<ShareChange> weeks_that_differ(const Table& log) {
  const Outcome outcome = outcome_of(log, log_roles({{"models", Names{"last"}}}));
  return outliers_among(parts_by(SplitBy::Period, outcome, outcome.models.front(), Model::Last));
}

}  // namespace

TEST_CASE("periods and segments add up to the whole under every model") {
  const Table log = busy_log();
  Names devices;
  for (std::size_t row = 0; row < log.rows(); ++row) devices.push_back(Names{"tv", "watch", ""}[row % 3]);
  const Values settings = GENERATE(Values{{"by", "device"s}}, Values{{"by", "worth"s}, {"period", "month"s}});
  const Json answer =
      answer_for(log.with(Column::of_texts("device", devices)), log_roles(settings), {{"lifts", Grid{{"A", {20, 5}}}}});
  REQUIRE(answer["parts"].size() >= 3);
  const Json flat = answer["models"].flatten();
  for (const auto& [place, whole] : flat.items()) {
    if (!place.ends_with("/conversions") && !place.ends_with("/value")) continue;
    INFO(place);
    double sum = 0;
    for (const Json& part : answer["parts"]) sum += part["models"].at(Json::json_pointer(place)).get<double>();
    CHECK(sum == Approx(whole.get<double>()).margin(1e-6));
  }
}

TEST_CASE("a conversion counts in its own period, and a lost journey in those of its touches") {
  const Table log =
      log_table({{"u", 20, "A"}, {"u", 40, "B", 1}, {"v", 1, "A"}, {"v", 2, "A"}, {"v", 3, "A"}, {"v", 35, "B"}});
  const Json parts = answer_for(log, log_roles({{"period", "month"s}}))["parts"];
  CHECK(parts["1970-01"]["journeys"] == 0.75);
  CHECK(parts["1970-02"]["journeys"] == 1.25);
  CHECK(parts["1970-02"]["models"]["first"]["channels"]["A"]["conversions"] == 1);
  CHECK(answer_for(log, log_roles({{"period", "week"s}}))["parts"].contains("Week of 1970-02-09"));

  const Json february = answer_for(log, log_roles({{"from", "1970-02-01"s}}));
  CHECK(february["journeys"] == 1.25);
  CHECK_THAT(february["headline"].get<std::string>(), mentions("From 1970-02-01: "));
}

TEST_CASE("each half of a log converts like the whole, though journeys span both") {
  Random random(2);
  std::vector<LogRow> rows;
  for (int user = 0; user < 4000; ++user) {
    const bool buys = random.chance(0.2);
    for (int touch = 0; touch < (buys ? 1 : 6); ++touch)
      rows.push_back({std::to_string(user), random.uniform(0, 30), "A", buys ? 1.0 : 0.0});
  }
  for (const Values& dates : {Values{{"until", "1970-01-15"s}}, Values{{"from", "1970-01-16"s}}}) {
    const JourneyTotals total = outcome_of(log_table(rows), log_roles(dates)).profile.total;
    CHECK(total.conversions / total.journeys() == Approx(0.2).margin(0.02));
  }
}

TEST_CASE("segments that convert differently are told apart from those that only seem to") {
  const auto verdict_on = [](double won) {
    const Table table =
        path_table({{"A", 100, 900}, {"A", won, 1000 - won}}).with(Column::of_texts("shop", {"old", "new"}));
    const Findings findings = run_analysis(kind(), table, path_roles({{"by", "shop"s}}))->findings(table, {});
    return section_called(findings, "Segments").paragraphs.front();
  };
  CHECK_THAT(verdict_on(160), mentions("“old” converts at 10.0% and “new” at 16.0%"));
  CHECK_THAT(verdict_on(120), !mentions("real"));
}

TEST_CASE("a real change is pointed out, and chance and repeat buyers seldom pass for one") {
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed)
    alarms += weeks_that_differ(weekly_log(seed, 2500, 0.1)).empty() ? 0 : 1;
  CHECK(alarms <= 2);
  const Table log = weekly_log(1, 8000, 0.35);
  CHECK_FALSE(weeks_that_differ(log).empty());
  const Findings findings = run_analysis(kind(), log, log_roles())->findings(log, {{"part", "Week of 1970-01-12"s}});
  CHECK_THAT(section_called(findings, "Over time").paragraphs.front(), mentions("“New” has"));
}

TEST_CASE("a part that the view names and the data lack is noted") {
  const Table log = weekly_log(1, 300, 0.1);
  const Values view = {{"part", "Week of 1970-01-12"s}, {"other-part", "gone"s}};
  const Findings findings = run_analysis(kind(), log, log_roles())->findings(log, view);
  CHECK(contains(findings.notes, "“gone” is not among the periods or segments, and so ignored."));
}

}  // namespace assay::test
