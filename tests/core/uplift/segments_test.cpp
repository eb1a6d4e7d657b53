#include "core/uplift/explaining/bands.h"
#include "core/uplift/explaining/rules.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("a step in the effect is found, put in words and measured on other rows") {
  const Outcome outcome = run(Simulation{.rows = 3'000}.table(), uplift_roles());
  const ArmOutcome& arm = outcome.arms.front();
  CHECK(arm.targeting_helps());
  CHECK(arm.recommended != Method::Logistic);
  CHECK(effects_at(outcome, {0.4})[0] == Approx(0).margin(0.2));
  CHECK(effects_at(outcome, {0.6})[0] == Approx(2).margin(0.2));
  CHECK(arm.drivers.front().feature == "x");
  REQUIRE(arm.segments.size() >= 3);
  CHECK_THAT(arm.segments[2].rule, mentions("x is over 0."));
  CHECK(arm.segments[2].share == Approx(0.5).margin(0.03));
  CHECK(covers(arm.segments[2].measured.effect, 2));
  CHECK(arm.segments[0].measured.treated + arm.segments[0].measured.control == Approx(1'500).margin(100));
}

TEST_CASE("noise gives no verdict and no segments") {
  int claims = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Simulation simulation{.rows = 500, .seed = seed, .effect = [](double) { return 0.05; }, .binary = true};
    const ArmOutcome arm = run(simulation.table(), uplift_roles()).arms.front();
    claims += arm.targeting_helps() || !arm.segments.empty();
  }
  CHECK(claims == 0);
}

TEST_CASE("a rule's threshold is the roundest that parts the same rows") {
  CHECK(roundest_between(199.7, 200.4) == 200);
  CHECK(roundest_between(0.29, 0.31) == 0.3);
  CHECK(roundest_between(3, 4) == 3);
  CHECK(roundest_between(-0.4, 0.1) == 0);
  CHECK(roundest_between(-27.2, -24) == -27);
}

TEST_CASE("the band after a heap of zeros starts at zero") {
  const Column earned =
      column_from("earned", 1'000, [](std::size_t row) { return row < 500 ? 0.0 : 7.0 * static_cast<double>(row); });
  const std::vector<double> cuts = uplift::banding_of(earned, {.rows = all_rows(1'000)}).cuts;
  REQUIRE(cuts.size() == 3);
  CHECK(cuts.front() == 0);
}

}  // namespace assay::test
