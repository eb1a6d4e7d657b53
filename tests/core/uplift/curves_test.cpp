#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("areas match a curve worked by hand") {
  // In order: treated yes, control no, treated no, control yes. Q is 1, 1, 1, 0 and U is 1, 2, 1.5, 0.
  const Sample sample{.rows = all_rows(4), .treated = {1, 0, 1, 0}, .outcomes = {1, 0, 0, 1}, .binary = true};
  const Areas areas = areas_of(sample, order_by(std::vector<double>{4, 3, 2, 1}));
  CHECK(areas.qini == Approx(3.0 / 16));
  CHECK(areas.uplift == Approx(4.5 / 16));
  CHECK(perfect_qini_scores(sample) == std::vector<double>{1, 0, 0, -1});
  CHECK(perfect_uplift_scores(sample) == std::vector<double>{3, 2, 1, 0});

  const PerfectAreas perfect_areas = perfect_areas_of(sample);
  CHECK(perfect_areas.qini_curve[25] == Approx(0.25));
  CHECK(perfect_areas.qini_curve[100] == 0);
}

TEST_CASE("scores that agree to twelve digits are tied") {
  const Order order = order_by(std::vector<double>{0.3, 0.1 + 0.2, 0.3000000001, -1});
  CHECK(order.run_ends == Places{1, 3, 4});
  CHECK(order.places.front() == 2);
}

TEST_CASE("an order of several pieces is merged whole") {
  const ScoredSample scored(600'000, 1, 0);
  const Order order = order_by(scored.scores);
  CHECK(
      std::ranges::is_sorted(order.places, std::greater(), [&](std::uint32_t place) { return scored.scores[place]; }));
}

TEST_CASE("a tied run that straddles a cut counts in proportion") {
  // The top two rows gain 1, and the other eight tie with a gain of 0. The top 30% take an eighth of those.
  const Sample sample{
      .rows = all_rows(10), .treated = {1, 0, 1, 1, 1, 1, 0, 0, 0, 0}, .outcomes = {1, 0, 1, 1, 0, 0, 1, 1, 0, 0}};
  const Ranking ranking = assess_candidates(sample, {{.scores = {3, 2, 1, 1, 1, 1, 1, 1, 1, 1}}}).best();
  CHECK(ranking.uplift_at(30).value == Approx(1.25 / 1.5 - 0.25 / 1.5));
  CHECK(ranking.first_percent == 20);
  CHECK(is_blank(ranking.uplift_at(10).value));
  CHECK(is_blank(ranking.deciles[0].effect.value));
  CHECK(ranking.deciles[5].effect.value == Approx(0).margin(1e-12));
}

}  // namespace assay::test
