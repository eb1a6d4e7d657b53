#include "core/uplift/judging/effect.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("effects have the intervals that statistics texts give") {
  SECTION("Newcombe's example of 56/70 against 48/80") {
    Sample sample{.rows = all_rows(150), .binary = true};
    for (int row = 0; row < 150; ++row) {
      sample.treated.push_back(row < 70);
      sample.outcomes.push_back(row < 56 || (row >= 70 && row < 118));
    }
    const Estimate effect = effect_among(sample, sample.rows).effect;
    CHECK(effect.low == Approx(0.0524).margin(1e-4));
    CHECK(effect.high == Approx(0.3339).margin(1e-4));
  }
  SECTION("Welch's, with four degrees of freedom") {
    const Sample sample{.rows = all_rows(6), .treated = {1, 1, 1, 0, 0, 0}, .outcomes = {4, 5, 6, 1, 2, 3}};
    CHECK(effect_among(sample, sample.rows).effect.high == Approx(3 + 2.776445 * std::sqrt(2.0 / 3)));
    CHECK(is_blank(effect_among(sample, Places{0, 1}).effect.value));
  }
}

}  // namespace assay::test
