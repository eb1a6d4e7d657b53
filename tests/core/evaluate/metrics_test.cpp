#include "core/evaluate/metrics.h"

#include "core/base/random.h"
#include "core/evaluate/inflation.h"
#include "core/evaluate/reporting.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace evaluate;

TEST_CASE("Metrics of two classes, worked by hand") {
  const Metrics metrics = measure({Task::Binary, {0, 0, 1, 1, 1}, {0.1, 0.4, 0.4, 0.8, 0.3}});
  CHECK(estimate_of(metrics, Metric::Auc).value == Approx(4.5 / 6));
  CHECK(estimate_of(metrics, Metric::LogLoss).value == Approx(-std::log(0.9 * 0.6 * 0.4 * 0.8 * 0.3) / 5));
  CHECK(estimate_of(metrics, Metric::Accuracy).value == Approx(0.6));
  CHECK(estimate_of(metrics, Metric::Brier).value == Approx((0.01 + 0.16 + 0.36 + 0.04 + 0.49) / 5));
  CHECK(metrics_json(metrics)["auc"] == Approx(0.75));
}

TEST_CASE("Metrics of several classes and of numbers, worked by hand") {
  const Metrics classes = measure({Task::Multiclass, {0, 0, 2}, {0.5, 0.3, 0.2, 0.2, 0.7, 0.1, 0.1, 0.1, 0.8}});
  CHECK(estimate_of(classes, Metric::Accuracy).value == Approx(2.0 / 3));
  CHECK(estimate_of(classes, Metric::BalancedAccuracy).value == Approx(0.75));
  CHECK(estimate_of(classes, Metric::LogLoss).value == Approx(-std::log(0.5 * 0.2 * 0.8) / 3));
  const Metrics numbers = measure({Task::Regression, {1, 2, 6}, {2, 2, 4}});
  CHECK(estimate_of(numbers, Metric::Rmse).value == Approx(std::sqrt(5.0 / 3)));
  CHECK(estimate_of(numbers, Metric::Mae).value == Approx(1));
  CHECK(estimate_of(numbers, Metric::RSquared).value == Approx(1 - 5.0 / 14));
}

TEST_CASE("A weight of two counts as a repeated row") {
  const Metrics weighted = measure({Task::Binary, {0, 1, 0, 1}, {0.2, 0.3, 0.6, 0.9}, {1, 2, 1, 1}});
  const Metrics repeated = measure({Task::Binary, {0, 1, 1, 0, 1}, {0.2, 0.3, 0.3, 0.6, 0.9}});
  for (std::size_t i = 0; i < weighted.size(); ++i)
    CHECK(weighted[i].estimate.value == Approx(repeated[i].estimate.value));
}

TEST_CASE("NDCG averages over ties, and counts a query without relevant rows as 1") {
  const std::vector<double> ndcg = ndcg_by_depth(std::vector<double>{0, 0, 2, 0, 1}, std::vector<double>{3, 1, 2, 1, 2},
                                                 std::vector<Code>{0, 1, 0, 1, 0}, 2);
  CHECK(ndcg[0] == 0);
  CHECK(ndcg[1] == Approx(2 / std::log2(3) / (3 + 1 / std::log2(3))));
  CHECK(ndcg[3] == 1);
}

TEST_CASE("An average has Student's interval, and copies of a row within its group add nothing") {
  const std::vector<double> values{1, 4, 2, 9};
  CHECK(average(values).interval().low == Approx(mean_interval(values).low));
  const std::vector<double> copies{1, 1, 4, 4, 2, 2, 9, 9};
  const std::vector<Code> groups{0, 0, 1, 1, 2, 2, 3, 3};
  CHECK(average(copies, {.groups = groups}).interval().low == Approx(mean_interval(values).low));
  CHECK(paired_difference(values, std::vector<double>{0, 3, 1, 8}).interval() == Estimate{1, 1, 1});
}

TEST_CASE("Widening multiplies the standard error, and leaves the values alone") {
  const std::vector<double> values{1, 4, 2, 9};
  CHECK(average(values, {.inflation = 2}).standard_error == Approx(2 * std::sqrt(38.0 / 3 / 4)));
  const Predictions predictions{Task::Binary, {0, 0, 1, 1, 1}, {0.1, 0.4, 0.4, 0.8, 0.3}};
  const Metrics plain = measure(predictions);
  for (const auto& [metric, wide] : measure(predictions, 2)) {
    CHECK(wide.value == estimate_of(plain, metric).value);
    CHECK(wide.low < estimate_of(plain, metric).low);
  }
}

TEST_CASE("A perfect order on a few rows is not certain, and one class has no AUC") {
  const std::vector<double> scores{1, 2, 3, 4, 5, 6};
  CHECK(auc(std::vector<double>{0, 0, 0, 1, 1, 1}, scores).low < 0.6);
  CHECK(is_blank(auc(std::vector<double>(6, 1), scores).value));
}

TEST_CASE("Intervals hold the truth about 95 times in 100") {
  constexpr int repeats = 600;
  std::map<Metric, int> held;
  Random random(7);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    Predictions classes{Task::Binary};
    Predictions numbers{Task::Regression};
    for (Code person = 0; person < 150; ++person) {
      const double positive = random.chance(0.3) ? 1 : 0;
      const double habit = random.normal();
      const double signal = random.normal();
      for (int visit = 0; visit < 3; ++visit) {
        classes.actual.push_back(positive);
        classes.predicted.push_back(sigmoid(positive + 0.8 * habit + 0.6 * random.normal()));
        numbers.predicted.push_back(signal);
        numbers.actual.push_back(signal + 0.8 * habit + 0.6 * random.normal());
        classes.groups.push_back(person);
      }
    }
    numbers.groups = classes.groups;
    const auto record = [&](const Metrics& metrics, Metric metric, double truth) {
      const Estimate estimate = estimate_of(metrics, metric);
      held[metric] += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    };
    record(measure(classes), Metric::Auc, 0.76025);  // Φ(1 / √2)
    record(measure(numbers), Metric::Rmse, 1);
    record(measure(numbers), Metric::RSquared, 0.5);
  }
  for (const auto& [metric, count] : held) CHECK(1.0 * count / repeats == Approx(0.95).margin(0.03));
}

TEST_CASE("The no-skill prediction leaves room for a class that training never saw") {
  const Target target{.task = Task::Multiclass, .classes = {"a", "b", "c"}, .values = {0, 0, 1, 2}};
  const std::vector<double> shares = no_skill_prediction(target, Rows{0, 1, 2});
  CHECK(shares[0] == Approx(2 / 3.5));
  CHECK(shares[2] == Approx(0.5 / 3.5));
}

TEST_CASE("Standard errors grow with a model's optimism, and more under cross-validation") {
  // Squared errors of 1 and 9: a mean of 5, with a standard error of 4 / sqrt(99).
  Predictions tested{.actual = std::vector<double>(100)};
  for (int row = 0; row < 100; ++row) tested.predicted.push_back(row % 2 == 0 ? 1 : 3);
  const std::vector<double> fitted(100, 2);
  const double optimism_squared = 99.0 / 16;
  CHECK(standard_error_inflation(tested, tested.predicted, true) == Approx(std::sqrt(1.12)));
  CHECK(standard_error_inflation(tested, fitted, false) == Approx(std::sqrt(1.12 + optimism_squared / 144)));
  CHECK(standard_error_inflation(tested, fitted, true) ==
        Approx(std::sqrt(1.12 + optimism_squared / 144 + optimism_squared / 10)));
}

}  // namespace assay::test
