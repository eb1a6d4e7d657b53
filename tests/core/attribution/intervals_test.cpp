#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("intervals have the width that the binomial gives") {
  // Each channel converts alone, so its Markov credit is its count: 200 of 4,000, give or take 13.8.
  const double resamples = GENERATE(100, 1000);
  const Outcome outcome = of_paths({{"A", 200, 1800}, {"B", 100, 1900}}, {{"bootstrap", resamples}, {"order", "1"s}});
  const Estimate credit = outcome.find(Model::Markov)->amount(Measure::Conversions, channel_named(outcome, "A"));
  CHECK(credit.high - credit.low == Approx(2 * z_95 * std::sqrt(4000 * 0.05 * 0.95)).epsilon(0.15));
}

TEST_CASE("a log is resampled by user") {
  const auto width = [](int journeys_each) {
    std::vector<LogRow> rows;
    for (int i = 0; i < 1800; ++i) {
      rows.push_back({std::to_string(i / journeys_each), static_cast<double>(i), i < 900 ? "A" : "B", 1});
    }
    const Outcome outcome = outcome_of(log_table(rows), log_roles({{"bootstrap", 400.0}, {"order", "1"s}}));
    const Estimate credit = outcome.find(Model::Markov)->amount(Measure::Conversions, 0);
    return credit.high - credit.low;
  };
  CHECK(width(9) / width(1) == Approx(3).epsilon(0.2));
}

}  // namespace assay::test
