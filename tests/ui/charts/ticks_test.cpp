#include "ui/charts/axes/ticks.h"

#include "tests/support/catch.h"

namespace assay::test {
namespace {

std::string tick_labels(const ui::TickRequest& request) {
  QStringList labels;
  for (const ui::Tick& tick : ui::round_ticks(request)) labels.append(tick.label);
  return labels.join('|').toStdString();
}

}  // namespace

TEST_CASE("ticks are round, in the axis's style") {
  CHECK(tick_labels({0.013, 0.97, 5}) == "0.2|0.4|0.6|0.8");
  CHECK(tick_labels({0, 1, 2, NumberStyle::Percent}) == "0%|50%|100%");
  CHECK(tick_labels({-0.05, 0.05, 2, NumberStyle::Points}) == "−5 pts|0|+5 pts");
  CHECK(tick_labels({0, 4100, 3, NumberStyle::Count}) == "0|2,000|4,000");
  CHECK(tick_labels({0, 1.6e6, 4, NumberStyle::Money}) == "0|0.5M|1.0M|1.5M");
  CHECK(tick_labels({.low = 0.8, .high = 3.2, .most = 10, .whole = true}) == "1|2|3");
  CHECK(tick_labels({.low = 0.5, .high = 2000, .most = 5, .logarithmic = true}) == "1|10|100|1,000");
}

TEST_CASE("date ticks fall on the calendar") {
  constexpr double new_year_2024 = 1704067200;
  constexpr double day = 86400;
  CHECK(tick_labels({new_year_2024 - day, new_year_2024 + 200 * day, 3, NumberStyle::Date}) ==
        "Jan 2024|Apr 2024|Jul 2024");
  CHECK(tick_labels({new_year_2024, new_year_2024 + 800 * day, 3, NumberStyle::Date}) == "2024|2025|2026");
  CHECK(tick_labels({new_year_2024, new_year_2024 + day / 2, 2, NumberStyle::Date}) == "1 Jan 00:00|06:00|12:00");
}

TEST_CASE("neighbouring ticks never read alike, at any size or zoom") {
  for (const double start : {-1e300, -3.0, 0.0, 1e-30, 0.123456, 99999.0, 1.7e9, 4e17}) {
    for (const double share : {1e-9, 1e-4, 0.3, 50.0}) {
      const auto ticks = ui::round_ticks({start, start + share * (start == 0 ? 1 : std::abs(start)), 6});
      CAPTURE(start, share);
      CHECK(ticks.size() >= 2);
      CHECK(std::ranges::adjacent_find(ticks, {}, &ui::Tick::label) == ticks.end());
    }
  }
}

}  // namespace assay::test
