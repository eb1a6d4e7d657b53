#include "core/uplift/judging/assessment.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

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
    qini += covers(ranking.qini, 0.3 / 24 / perfect_areas_of(scored.sample).areas.qini);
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

TEST_CASE("false verdicts do not grow with the number of treatments") {
  // Twenty verdicts at 2.5% each would give a false one in a quarter or more of these experiments.
  constexpr int trials = 50;
  constexpr std::size_t arms = 21;
  Settings settings = uplift_roles();
  settings.score = "z";
  settings.design = Design::Randomised;
  int claims = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    const Table table = Simulation{.rows = 50 * arms, .seed = seed, .effect = [](double) { return 0; }}.table();
    const Column treatment = column_from("t", table.rows(), [](std::size_t row) { return row % arms; });
    claims += std::ranges::any_of(run(table.with(treatment), settings).arms, &ArmOutcome::targeting_helps);
  }
  CHECK(claims <= 4);
}

TEST_CASE("a Qini coefficient of 2.5 standard errors is evidence among four treatments, but not five") {
  const ScoredSample scored(1'000, 1, 0.6);
  const Resamples resamples(scored.sample, 60, 1);
  std::vector<Candidate> candidates = {{.scores = scored.scores}};
  const auto among = [&](std::size_t treatments) {
    return assess(scored.sample, perfect_areas_of(scored.sample), candidates, resamples, treatments);
  };
  const Estimate qini = among(1).best().qini;
  REQUIRE(qini.value > 0);
  candidates[0].inflation = qini.value / 2.5 / ((qini.high - qini.value) / z_95);
  CHECK(among(1).targeting_helps);
  CHECK(among(4).targeting_helps);        // it takes 2.498
  CHECK_FALSE(among(5).targeting_helps);  // it takes 2.576
}

}  // namespace assay::test
