#include "core/study/shapes.h"

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

/// Sixty days in three depots, with the days in order or scattered.
Table depot_days(bool is_series) {
  Random random(2);
  std::vector<double> dates;
  std::vector<double> loads;
  Names depots;
  for (int row = 0; row < 180; ++row) {
    dates.push_back(86'400.0 * static_cast<double>(is_series ? row / 3 : random.below(60)));
    depots.push_back(fmt::format("D{}", row % 3));
    loads.push_back(random.uniform(0, 100));
  }
  return Table(
      {Column::of_times("when", dates), Column::of_texts("depot", depots), Column::of_numbers("loads", loads)});
}

}  // namespace

TEST_CASE("a series is offered a forecast, and dated cases are not") {
  const std::optional<Premise> offer = study::better_analysis(depot_days(true), "loads");
  REQUIRE(offer);
  CHECK(offer->corrections[0].target == "forecast");
  CHECK(study::guess_series_roles(depot_days(true), {}).series == Names{"depot"});
  CHECK_FALSE(study::better_analysis(depot_days(false), "loads"));
  CHECK(study::guess_series_roles(depot_days(false), {}).series.empty());
}

TEST_CASE("leaving by tenure is offered a time to an event, and another yes or no is not") {
  const Table table({Column::of_numbers("months_with_us", {1, 5, 9, 20}), Column::of_numbers("quit", {1, 0, 0, 1}),
                     Column::of_numbers("bought", {1, 0, 0, 1})});
  const std::optional<Premise> offer = study::better_analysis(table, "quit");
  REQUIRE(offer);
  CHECK(offer->corrections[0].target == "survive");
  CHECK(value_of<std::string>(offer->corrections[0].changes, "duration") == "months_with_us");
  CHECK_FALSE(study::better_analysis(table, "bought"));
}

}  // namespace assay::test
