#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

struct SimulatedChannel {
  std::string name;
  double first_day = 0;
  double longest_delay = 0;
};

/// A simulated log of 120 days. Each channel reaches 4,000 users, of whom 800 convert in the end, after a delay that
/// rises and falls again.
Json maturity_for(const std::vector<SimulatedChannel>& channels) {
  Random random(4);
  std::vector<LogRow> rows;
  for (const auto& [name, first_day, longest_delay] : channels) {
    for (int visitor = 0; visitor < 4000; ++visitor) {
      const std::string user = std::to_string(rows.size());
      const double day = random.uniform(first_day, 120);
      const double bought = day + longest_delay * (random.uniform() + random.uniform()) / 2;
      rows.push_back({user, day, name});
      if (visitor % 5 == 0 && bought < 120) rows.push_back({user, bought, "", 1});
    }
  }
  return answer_for(log_table(rows), log_roles({{"models", Names{"last"}}}));
}

}  // namespace

TEST_CASE("a channel that began lately is projected, and named") {
  const Json answer = maturity_for({{"Print", 0, 30}, {"Radio", 0, 30}, {"Podcast", 95, 30}});
  CHECK(answer["matured"]["Podcast"]["observed"] < 400);
  CHECK(answer["matured"]["Podcast"]["conversions"] == Approx(800).epsilon(0.12));
  CHECK(answer["matured"]["Print"]["conversions"] == Approx(800).epsilon(0.04));
  CHECK(answer["matured"]["Print"]["young"] == false);
  CHECK_THAT(answer["headline"].get<std::string>(), mentions("“Podcast” are too young"));
}

TEST_CASE("a new channel that converts at once is not given the delays of slow ones") {
  const Json matured = maturity_for({{"Print", 0, 40}, {"Radio", 0, 40}, {"Coupon", 105, 0.2}})["matured"];
  CHECK(matured["Coupon"]["conversions"] == Approx(800).epsilon(0.04));
  CHECK(matured["Coupon"]["young"] == false);
}

}  // namespace assay::test
