#include "core/boosting/judging/decisions.h"

#include "core/base/random.h"
#include "core/boosting/judging/kappa.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace boosting;

TEST_CASE("flagging by threshold and by share, worked by hand") {
  const DecisionCurve curve = full_curve(std::vector<double>{1, 0, 1, 0, 1}, std::vector{0.9, 0.5, 0.5, 0.2, 0.1});
  const Confusion half = at_threshold(curve, 0.5);
  CHECK(std::vector{half.true_positives, half.false_positives, half.false_negatives, half.true_negatives} ==
        std::vector<double>{2, 1, 1, 1});
  CHECK(at_threshold(curve, 0.95).flagged() == 0);
  CHECK(at_top_share(curve, 0.4).true_positives == Approx(1.5));
  CHECK(average_precision(curve) == Approx((1 + 2.0 / 3 + 3.0 / 5) / 3));
}

TEST_CASE("a thinned curve is exact at every round threshold and share") {
  Random random(1);
  std::vector<double> actual;
  std::vector<double> scores;
  for (int row = 0; row < 60'000; ++row) {
    scores.push_back(sigmoid(random.normal(-3, 2)));
    actual.push_back(random.chance(scores.back()) ? 1 : 0);
  }
  const DecisionCurve full = full_curve(actual, scores);
  const DecisionCurve thin = thinned(full);
  CHECK(thin.scores.size() < 6000);
  for (int trial = 0; trial < 200; ++trial) {
    const double drawn = std::pow(random.uniform(), 4);
    CHECK(at_threshold(thin, round_threshold(drawn)).flagged() == at_threshold(full, round_threshold(drawn)).flagged());
    CHECK(at_top_share(thin, round_top_share(drawn)).true_positives ==
          at_top_share(full, round_top_share(drawn)).true_positives);
  }
  CHECK(round_threshold(0.12345) == 0.123);
}

TEST_CASE("Cohen's kappa has the value and standard error of Fleiss, Cohen and Everitt's formula") {
  const Estimate kappa = cohens_kappa(std::vector<double>{20, 5, 10, 15}, 50);
  CHECK(kappa.value == Approx(0.4));
  // (0.4 × 0.34² + 0.3 × 0.46² + 0.6² × (0.1 × 1.1² + 0.2 × 0.9²) − 0.1²) / (50 × 0.5²)
  CHECK(kappa.high - kappa.value == Approx(z_95 * std::sqrt(0.2016 / 12.5)));
  CHECK(cohens_kappa(std::vector<double>{0, 5, 0, 15}, 20).value == 0);
  CHECK(cohens_kappa(std::vector<double>{0, 9, 10, 5981}, 6000).high > 0.05);
  CHECK(cohens_kappa(std::vector<double>{10, 0, 0, 10}, 20).low < 0.9);
  CHECK(is_blank(cohens_kappa(std::vector<double>{0, 0, 0, 15}, 15).value));
}

}  // namespace assay::test
