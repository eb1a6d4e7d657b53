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

  const Perfection perfection = perfection_of(sample);
  CHECK(perfection.qini_curve[25] == Approx(0.25));
  CHECK(perfection.qini_curve[100] == 0);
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

TEST_CASE("a constant score ranks no better than chance") {
  const ScoredSample scored(500, 1, 0.3);
  const Assessment assessment = assess_candidates(scored.sample, {{.scores = std::vector<double>(500, 7)}});
  CHECK(assessment.best().qini.value == Approx(0).margin(1e-12));
  CHECK_FALSE(assessment.targeting_helps);
}

TEST_CASE("intervals of the curves cover about 95% of simulated truths") {
  // With an effect of 0.3 times a uniform score, U(s) = 0.3 (s − s²/2).
  constexpr int trials = 200;
  int top = 0;
  int area = 0;
  int decile = 0;
  int qini = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const ScoredSample scored(1'000, trial, 0.3);
    const Ranking ranking = assess_candidates(scored.sample, {{.scores = scored.scores}}).best();
    top += covers(ranking.uplift_at(30), 0.3 * 0.85);
    area += covers(ranking.plain_area, 0.3 / 3);
    decile += covers(ranking.deciles[4].effect, 0.3 * 0.55);
    qini += covers(ranking.qini, 0.3 / 24 / perfection_of(scored.sample).areas.qini);
  }
  for (const int covered : {top, area, decile, qini}) CHECK(covered == Approx(0.95 * trials).margin(9));
}

TEST_CASE("copies of a row add no certainty when they are a cluster") {
  const ScoredSample scored(600, 1, 0.3);
  Places copies;
  std::vector<double> scores;
  for (std::uint32_t place = 0; place < 9 * 600; ++place)
    scores.push_back(scored.scores[copies.emplace_back(place / 9)]);
  Sample repeated = take(scored.sample, copies);
  repeated.clusters.assign(copies.begin(), copies.end());
  const auto width = [](const Estimate& estimate) { return estimate.high - estimate.low; };
  CHECK(width(assess_candidates(repeated, {{.scores = scores}}).best().qini) ==
        Approx(width(assess_candidates(scored.sample, {{.scores = scored.scores}}).best().qini)).epsilon(0.05));
  CHECK(width(effect_among(repeated, all_rows(repeated.size())).effect) ==
        Approx(width(effect_among(scored.sample, all_rows(600)).effect)).epsilon(0.02));
}

TEST_CASE("the best of several useless models is not credited with its luck") {
  constexpr int trials = 40;
  double measured = 0;
  double reported = 0;
  int claims = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Sample sample = ScoredSample(400, trial, 0).sample;
    std::vector<Candidate> candidates(6);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      candidates[i].scores = ScoredSample(400, 1000 * (i + 1) + trial, 0).scores;
      for (std::size_t row = 0; row < sample.size(); ++row) {
        candidates[i].losses.push_back((0.5 - candidates[i].scores[row]) * (sample.treated[row] - 0.5) *
                                       (sample.outcomes[row] - 0.2));
      }
    }
    const Assessment assessment = assess_candidates(sample, candidates);
    reported += assessment.best().qini.value / trials;
    measured += (assessment.best().qini.value + assessment.qini_allowance) / trials;
    claims += assessment.targeting_helps;
  }
  CHECK(measured > 0.04);
  CHECK(std::abs(reported) < measured / 2);
  CHECK(claims <= 3);
}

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
