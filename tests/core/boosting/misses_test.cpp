#include "core/boosting/judging/weak_spots.h"
#include "core/boosting/models/rules.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {
using namespace std::string_literals;

namespace {

/// `minutes` follows `km`. It is `night_noise` times as uncertain on the night shift.
Table deliveries(std::size_t rows, double night_noise, std::uint64_t seed) {
  Random random(seed);
  TableMaker maker;
  for (std::size_t row = 0; row < rows; ++row) {
    const double km = random.uniform(1, 30);
    const std::size_t shift = random.below(4);
    maker.add("km", km);
    maker.add("shift", Names{"night", "early", "day", "late"}[shift]);
    maker.add("parcels", std::floor(random.uniform(1, 9)));
    maker.add("minutes",
              60 + 2 * km + (shift == 0 ? night_noise : 1) * (std::exp(random.normal(0, 0.5)) - std::exp(0.125)));
  }
  return maker.table();
}

const Values linear_only{{"learners", Names{"linear"}}};

}  // namespace

TEST_CASE("ranges hold nine in ten of skewed misses, in the calm rows and the noisy ones alike") {
  const Table fresh = deliveries(4000, 6, 2);
  const Table scores = boost(deliveries(2500, 6, 1), "minutes", linear_only)->score(fresh, {}, {}).columns;
  std::array<std::vector<double>, 2> held;
  for (std::size_t row = 0; row < fresh.rows(); ++row) {
    const double actual = fresh.column("minutes").numbers()[row];
    held[fresh.column("shift").text(row) == "night" ? 1 : 0].push_back(
        scores.column("prediction_low").numbers()[row] <= actual &&
                actual <= scores.column("prediction_high").numbers()[row]
            ? 1
            : 0);
  }
  CHECK(mean(held[0]) == Approx(0.9).margin(0.03));
  CHECK(mean(held[1]) == Approx(0.9).margin(0.04));
}

TEST_CASE("a weak spot is found where there is one, and leads to its rows") {
  const Table table = deliveries(1200, 4, 3);
  const ResultPointer result = boost(table, "minutes", linear_only);
  CHECK(result->summary()["weak_spots"][0]["rule"] == "shift is night");
  const RowPlaces places = result->places("weak-spots", table, {});
  REQUIRE(places.rows.size() > 200);
  CHECK(table.column("shift").text(places.rows[100]) == "night");
  for (const std::uint64_t seed : {4, 5, 6}) {
    CHECK(boost(deliveries(1200, 1, seed), "minutes", linear_only)->summary()["weak_spots"].empty());
  }
}

TEST_CASE("a segment that a model cannot follow is named as a lean") {
  Table table = deliveries(1500, 1, 7);
  std::vector<double> minutes;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const bool is_slow = table.column("km").numbers()[row] > 26;
    minutes.push_back(table.column("minutes").numbers()[row] + (is_slow ? 6 : 0));
  }
  const Json spots =
      boost(table.with(Column::of_numbers("minutes", minutes)), "minutes", linear_only)->summary()["weak_spots"];
  const auto lean = std::ranges::find_if(spots, [](const Json& spot) { return spot.contains("bias"); });
  REQUIRE(lean != spots.end());
  CHECK_THAT((*lean)["rule"].get<std::string>(), mentions("km is over 2"));
  CHECK((*lean)["bias_low"] > 1);
}

TEST_CASE("a pile of rows at the highest value is a cap, and the top of a scale is not") {
  Random random(1);
  std::vector<double> capped;
  std::vector<double> marks;
  for (int row = 0; row < 2000; ++row) {
    capped.push_back(std::min(random.uniform(0, 100), 90.0));
    marks.push_back(std::floor(random.uniform(0, 21)));
  }
  CHECK(boosting::find_cap(capped, all_rows(2000)).value().value == 90);
  CHECK(boosting::find_cap(capped, all_rows(2000)).value().share == Approx(0.1).margin(0.02));
  CHECK_FALSE(boosting::find_cap(marks, all_rows(2000)));
}

TEST_CASE("rules part the rows, and say which they hold") {
  TableMaker maker;
  boosting::ValuedRows valued{.rows = all_rows(600)};
  for (const Row row : valued.rows) {
    const double floor = row % 7 == 0 ? blank : row % 6;
    maker.add("floor", floor);
    maker.add("wing", Names{"north", "east", "south", "west", "yard"}[row % 5]);
    valued.values.push_back(row % 5 == 0 ? 10 : floor <= 2 ? 0 : 1);
  }
  const Table table = maker.table();
  Names words;
  std::vector<int> times_held(600);
  for (const boosting::Rule& rule : boosting::grow_rules(table, table.names(), valued, {})) {
    words.push_back(rule.words);
    const std::vector<bool> holds = rule.holds_for(table, valued.rows);
    for (const Row row : valued.rows) times_held[row] += holds[row] ? 1 : 0;
  }
  CHECK(words == Names{"wing is not north and floor is up to 2", "wing is north",
                       "wing is not north and floor is over 2 or blank"});
  CHECK(times_held == std::vector(600, 1));
}

TEST_CASE("an odds ratio and its interval are those of the two-by-two table") {
  TableMaker maker;
  for (int row = 0; row < 500; ++row) {
    const bool is_new = row < 200;
    maker.add("pump", is_new ? "new"s : "old"s);
    maker.add("same", is_new ? 1 : 0);
    maker.add("failed", (is_new ? row < 30 : row < 320) ? "yes"s : "no"s);
  }
  const Json summary =
      boost(shuffled(maker.table()), "failed", changed(linear_only, {{"separate-rows", true}}))->summary();
  REQUIRE(summary["coefficients"].size() == 1);
  const Json& term = summary["coefficients"][0];
  CHECK(term["coefficient"] == Approx(std::log((30.0 / 170) / (120.0 / 180))).epsilon(0.002));
  CHECK(term["coefficient_high"].get<double>() - term["coefficient"].get<double>() ==
        Approx(z_95 * std::sqrt(1.0 / 30 + 1.0 / 170 + 1.0 / 120 + 1.0 / 180)).epsilon(0.01));
  CHECK(summary["segments"][0]["outcome"] == Approx(0.4).margin(0.08));
}

}  // namespace assay::test
