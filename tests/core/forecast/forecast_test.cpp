#include <numbers>

#include "core/forecast/models/seasons.h"
#include "tests/core/forecast/simulated.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

ResultPointer forecast_of(const Table& table, const Values& more = {}) {
  return run_analysis(forecast::kind(), table, series_roles(more));
}

std::vector<double> forecast_column(const Result& result, const std::string& name) {
  const Column column = result.exported("forecasts", {}, {}, {}).column(name);
  return {column.numbers().begin(), column.numbers().end()};
}

double yearly_wave(int month) { return 1 + 0.4 * std::sin(std::numbers::pi * month / 6); }

}  // namespace

TEST_CASE("growth and a weekly pattern are carried forward, and the headline's miss is the real one") {
  const auto truth = [](int day) { return (200 + 1.5 * day) * (day % 7 == 5 ? 1.5 : 1); };
  Random random(1);
  const Table table = series_table(1, 280, nth_day, [&](int, int day) { return truth(day) * random.normal(1, 0.05); });
  const ResultPointer result = forecast_of(table, {{"horizon", 56.0}});
  const std::vector<double> medians = forecast_column(*result, "forecast");
  for (const int step : {0, 5, 54, 55})
    CHECK(medians[static_cast<std::size_t>(step)] == Approx(truth(280 + step)).epsilon(0.05));
  CHECK(result->summary()["relative_miss"].get<double>() == Approx(0.05 * 0.8).margin(0.012));

  const Findings findings = result->findings(table, {});
  CHECK_THAT(findings.headline, mentions("less than repeating the same day last week"));
  CHECK_THAT(findings.sections[2].paragraphs[0], mentions("each week (highest: Sat)"));
  CHECK(forecast::kind().load(result->stored(), table)->summary() == result->summary());
  Json damaged = result->stored();
  damaged["horizon"] = 57;
  CHECK_THROWS_AS(forecast::kind().load(damaged, table), Refusal);
}

TEST_CASE("the bands of wandering series hold four values in five, for periods and for their sums") {
  constexpr int sites = 120;
  constexpr int past = 48;
  constexpr int ahead = 6;
  Random random(2);
  std::vector<std::vector<double>> loads(sites);
  for (std::vector<double>& own : loads) {
    double level = random.uniform(50, 500);
    for (int month = 0; month < past + ahead; ++month) {
      level *= random.normal(1, 0.03);
      own.push_back(level * yearly_wave(month) * random.normal(1, 0.06));
    }
  }
  const auto load = [&](int site, int month) {
    return loads[static_cast<std::size_t>(site)][static_cast<std::size_t>(month)];
  };
  const ResultPointer result = forecast_of(series_table(sites, past, nth_month, load), {{"horizon", double{ahead}}});
  const std::vector<double> lows = forecast_column(*result, "low");
  const std::vector<double> highs = forecast_column(*result, "high");
  const Table totals = result->exported("totals", {}, {}, {});
  double inside = 0;
  double totals_inside = 0;
  std::size_t row = 0;
  for (int site = 0; site < sites; ++site) {
    double total = 0;
    for (int month = past; month < past + ahead; ++month, ++row) {
      inside += lows[row] <= load(site, month) && load(site, month) <= highs[row];
      total += load(site, month);
    }
    const auto line = static_cast<std::size_t>(site) + 1;
    totals_inside += totals.column("low").numbers()[line] <= total && total <= totals.column("high").numbers()[line];
  }
  CHECK(inside / (sites * ahead) == Approx(0.8).margin(0.06));
  CHECK(totals_inside / sites == Approx(0.8).margin(0.1));
}

TEST_CASE("the band of a total is wider where the series move together") {
  const auto width = [](double shared) {
    Random random(3);
    std::vector<double> shocks(40);
    for (double& shock : shocks) shock = random.normal();
    const Table table = series_table(25, 40, nth_month, [&](int, int month) {
      return 100 + 5 * (shared * shocks[static_cast<std::size_t>(month)] + (1 - shared) * random.normal());
    });
    const Json total = forecast_of(table, {{"horizon", 1.0}})->decision_summary(table, {});
    return total["total_high"].get<double>() - total["total_low"].get<double>();
  };
  CHECK(width(0) < 0.4 * width(1));
  CHECK(width(1) == Approx(2 * 1.28 * 5 * 25).epsilon(0.4));
}

TEST_CASE("mostly-zero demand has a median of zero, and a mean to order by") {
  Random random(4);
  const ResultPointer result =
      forecast_of(series_table(40, 60, nth_month, [&](int, int) { return random.chance(0.2) ? 4 : 0; }));
  CHECK(mean(forecast_column(*result, "forecast")) == 0);
  CHECK(mean(forecast_column(*result, "mean")) == Approx(0.8).margin(0.15));
}

TEST_CASE("a new series borrows the season of the others") {
  Random random(5);
  const Table table = series_table(8, 36, nth_month, [&](int site, int month) {
    return site == 7 && month < 32 ? blank : 100 * yearly_wave(month) * random.normal(1, 0.02);
  });
  const std::vector<double> medians = forecast_column(*forecast_of(table), "forecast");
  CHECK(medians[7 * 12 + 3] == Approx(140).epsilon(0.1));
  CHECK(medians[7 * 12 + 9] == Approx(60).epsilon(0.1));
}

TEST_CASE("a promotion planned in rows without a value lifts its day") {
  Random random(6);
  std::vector<double> dates;
  std::vector<double> loads;
  Names offers;
  for (int day = 0; day < 155; ++day) {
    const bool is_offered = day < 150 ? random.chance(0.15) : day == 152;
    dates.push_back(nth_day(day));
    offers.emplace_back(is_offered ? "Coupon" : "");
    loads.push_back(day < 150 ? (is_offered ? 160 : 100) * random.normal(1, 0.04) : blank);
  }
  const Table table(
      {Column::of_times("when", dates), Column::of_texts("offer", offers), Column::of_numbers("load", loads)});
  const ResultPointer result = forecast_of(table, {{"series", Names()}});
  const std::vector<double> medians = forecast_column(*result, "forecast");
  REQUIRE(medians.size() == 5);
  CHECK(medians[1] == Approx(100).epsilon(0.05));
  CHECK(medians[2] == Approx(160).epsilon(0.05));
  CHECK(result->summary()["surprises"].empty());
}

TEST_CASE("a freak value is named, and a last month that is far too low is forecast") {
  Random random(7);
  const Table table = series_table(1, 49, nth_month, [&](int, int month) {
    return 1'000 * yearly_wave(month) * random.normal(1, 0.03) * (month == 48 ? 0.4 : 1) * (month == 20 ? 3 : 1);
  });
  const ResultPointer result = forecast_of(table);
  CHECK(forecast_column(*result, "time")[0] == nth_month(48));
  CHECK(forecast_column(*result, "forecast")[0] == Approx(1'000).epsilon(0.08));
  CHECK_THAT(result->findings(table, {}).headline, mentions("2028-01 is far too low"));
  CHECK(result->summary()["surprises"][0]["time"] == "2025-09");
  CHECK(forecast_column(*forecast_of(table, {{"last-period", "complete"}}), "time")[0] == nth_month(49));
}

TEST_CASE("constant, negative and very short series give finite forecasts") {
  const Table table = series_table(4, 30, nth_month, [](int site, int month) {
    const std::array<double, 4> values = {7, 0, -50.0 - 2 * month, month == 29 ? 12 : blank};
    return values[static_cast<std::size_t>(site)];
  });
  const ResultPointer result = forecast_of(table, {{"horizon", 1.0}});
  const std::vector<double> medians = forecast_column(*result, "forecast");
  CHECK(medians[0] == Approx(7));
  CHECK(medians[1] == 0);
  CHECK(medians[2] == Approx(-110).margin(1));
  CHECK(medians[3] == Approx(12).margin(1));
  CHECK(forecast_column(*result, "high")[3] > 14);
  const Table three = series_table(1, 3, nth_month, [](int, int month) { return 5 + month; });
  CHECK_THAT(forecast_of(three)->findings(three, {}).headline, mentions("too short to test"));
}

TEST_CASE("the season of numbered periods is found from their values") {
  Random random(8);
  std::vector<double> peaked;
  std::vector<double> wavy;
  std::vector<double> plain;
  for (int step = 0; step < 200; ++step) {
    peaked.push_back(random.normal(step % 9 == 0 ? 5 : 0));
    wavy.push_back(random.normal(20 * yearly_wave(step), 0.5));
    plain.push_back(random.normal(step));
  }
  CHECK(forecast::find_season(peaked) == 9);
  CHECK(forecast::find_season(wavy) == 12);
  CHECK(forecast::find_season(plain) == 1);
}

TEST_CASE("the headline names no future that a series lacks, and no season that the history lacks") {
  Random random(3);
  const auto load = [&](int site, int month) { return site == 2 && month >= 20 ? blank : random.normal(100, 3); };
  const Table ended = series_table(3, 40, nth_month, load);
  CHECK_THAT(forecast_of(ended)->findings(ended, {{"show", "S2"}}).headline,
             mentions("over the 12 months after it ended in 2025-08"));
  const Table young = series_table(1, 10, nth_month, load);
  CHECK_THAT(forecast_of(young)->findings(young, {}).headline, mentions("repeating the last month"));
}

TEST_CASE("a numbered period keeps all its digits") {
  const forecast::Calendar calendar{.has_dates = false, .times = {1'000'031}};
  CHECK(calendar.period_name(0) == "1000031");
}

TEST_CASE("a constant series is missed by nothing") {
  const Table table = series_table(1, 48, nth_month, [](int, int) { return 37.3; });
  CHECK(forecast_of(table, {})->summary().dump().find("e-1") == std::string::npos);
}

}  // namespace assay::test
