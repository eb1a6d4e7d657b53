#include "core/learn/objectives/losses.h"

#include "core/base/random.h"
#include "core/learn/numeric/vector_math.h"
#include "core/learn/objectives/lambdamart.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;
namespace {

struct OneRow {
  LossShape shape;
  float target = 0;
  std::vector<float> scores;
  float weight = 1;

  Batch batch() const { return {&target, &weight, scores.data(), 1, scores.size(), 1}; }
  double loss() const { return batch_loss(shape, batch()); }

  std::pair<float, float> slopes(std::size_t output) const {
    std::vector<float> gradients(scores.size());
    std::vector<float> hessians(scores.size());
    batch_derivatives(shape, batch(), gradients.data(), hessians.data());
    return {gradients[output], hessians[output]};
  }

  OneRow moved(std::size_t output, float by) const {
    OneRow other = *this;
    other.scores[output] += by;
    return other;
  }
};

}  // namespace

TEST_CASE("the fast exponential and logarithm are right to single precision") {
  for (int i = -390; i <= 390; ++i) {
    const float x = static_cast<float>(i) / 10;
    CHECK(fast_exp(x) == Approx(std::exp(static_cast<double>(x))).epsilon(5e-7));
    CHECK(fast_log(std::exp(x)) == Approx(x).epsilon(5e-7).margin(2e-7));
  }
}

TEST_CASE("losses match values worked by hand") {
  CHECK(OneRow{{Loss::Squared}, 1, {4}, 2}.loss() == Approx(9));
  CHECK(OneRow{{Loss::Absolute}, 1, {4}}.loss() == Approx(1.5));
  CHECK(OneRow{{.loss = Loss::Huber, .delta = 2}, 1, {4}}.loss() == Approx(4));
  CHECK(OneRow{{Loss::Quantile, 0.9F}, 4, {1}}.loss() == Approx(2.7));
  CHECK(OneRow{{Loss::Poisson}, 2, {0}}.loss() == Approx(2 * std::log(2) - 1));
  CHECK(OneRow{{Loss::Logistic}, 1, {std::log(3.F)}}.loss() == Approx(-std::log(0.75)));
  CHECK(OneRow{{Loss::Softmax}, 2, {0, 0, std::log(2.F)}}.loss() == Approx(std::log(2)));
}

TEST_CASE("each loss's gradient is its numerical slope") {
  const Loss loss = GENERATE(Loss::Squared, Loss::Absolute, Loss::Huber, Loss::Quantile, Loss::Poisson, Loss::Logistic,
                             Loss::Softmax);
  CAPTURE(loss);
  constexpr float step = 0.01F;  // smaller would drown in single precision
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    OneRow row{.shape = {loss, loss == Loss::Quantile ? 0.8F : 0.5F},
               .target = static_cast<float>(random.below(loss == Loss::Logistic ? 2 : 3)),
               .scores = std::vector<float>(loss == Loss::Softmax ? 3 : 1),
               .weight = static_cast<float>(random.uniform(0.5, 2))};
    // Scores keep clear of the whole numbers, where the robust losses have their corners.
    for (float& score : row.scores) {
      score = static_cast<float>(std::floor(random.uniform(-3, 2)) + random.uniform(0.1, 0.9));
    }
    for (std::size_t output = 0; output < row.scores.size(); ++output) {
      const OneRow up = row.moved(output, step);
      const OneRow down = row.moved(output, -step);
      const auto [gradient, hessian] = row.slopes(output);
      CHECK(gradient == Approx((up.loss() - down.loss()) / (2 * step)).margin(1e-3));
      const double curvature = (up.slopes(output).first - down.slopes(output).first) / (2 * step);
      const bool exact = loss == Loss::Squared || loss == Loss::Logistic || loss == Loss::Softmax;
      CHECK(hessian > curvature - 1e-3);
      CHECK((!exact || hessian < curvature + 1e-3));
    }
  }
}

TEST_CASE("LambdaMART's lambdas are the slopes of pair losses weighted by the change in NDCG") {
  const std::vector<double> grades = {0, 2, 1, 0, 3};
  const std::vector<float> scores = {0.9F, 0.5F, 0.1F, -0.2F, -0.7F};  // so each row's place is its index
  const auto gain = [&](std::size_t row) { return std::exp2(grades[row]) - 1; };
  const auto discount = [](std::size_t place) { return 1 / std::log2(place + 2); };
  const double ideal = 7 + 3 * discount(1) + discount(2);
  const auto loss = [&](std::size_t moved, double by) {
    double sum = 0;
    for (std::size_t i = 0; i < 5; ++i) {
      for (std::size_t j = 0; j < 5; ++j) {
        const double lead = scores[i] - scores[j] + (i == moved ? by : 0) - (j == moved ? by : 0);
        sum += std::max(gain(i) - gain(j), 0.0) * std::abs(discount(i) - discount(j)) / ideal *
               std::log1p(std::exp(-lead));
      }
    }
    return sum;
  };

  std::vector<float> gains(grades.begin(), grades.end());
  grades_to_gains(gains);
  std::vector<float> gradients(5);
  std::vector<float> hessians(5);
  set_lambdas(scores, gains, gradients, hessians);
  for (std::size_t row = 0; row < 5; ++row) {
    CHECK(gradients[row] == Approx((loss(row, 1e-3) - loss(row, -1e-3)) / 2e-3).margin(1e-5));
    CHECK(hessians[row] == Approx((loss(row, 1e-3) - 2 * loss(row, 0) + loss(row, -1e-3)) / 1e-6).margin(1e-5));
  }
}

TEST_CASE("a huge grade has a finite gain") {
  std::vector<float> grades = {5'000, 0};
  grades_to_gains(grades);
  CHECK(grades[0] == Approx(1));
  CHECK(grades[1] == 0);
}

}  // namespace assay::test
