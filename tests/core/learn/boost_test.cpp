#include "core/learn/boost.h"

#include <array>
#include <set>

#include "core/base/parallel.h"
#include "core/learn/fitting/layout.h"
#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;
namespace {

double noisy_wave(double a, double b, Random& random) { return std::sin(3 * a) + b + random.normal(0, 0.1); }

const BoostSettings few_landmarks{.landmarks = 60};

}  // namespace

TEST_CASE("where many classes follow straight lines, the mix does as well as its linear learner") {
  const Table table = uniform_table(1500, 4);
  Target target = target_of(table, Loss::Softmax, [](double a, double b, Random& random) {
    // The highest of the scores plus Gumbel noise is a draw from their softmax.
    std::array<double, 12> scores{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const auto angle = static_cast<double>(i) / 2;
      scores[i] = 4 * (a * std::cos(angle) + b * std::sin(angle)) - std::log(-std::log(random.uniform()));
    }
    return static_cast<double>(std::ranges::max_element(scores) - scores.begin());
  });
  target.classes = 12;
  const auto loss_with = [&](const std::vector<BaseLearner>& learners) {
    const Fit made = fit(features_of(table), target, all_rows(table.rows()),
                         {.learners = learners, .boosters = 2, .learning_rate = 0.2, .landmarks = 30});
    return made.held_out_curve.at(made.rounds - 1);
  };
  CHECK(loss_with(BoostSettings().learners) <= 1.005 * loss_with({BaseLearner::Linear}));
}

TEST_CASE("trials that share a fitter come out as they would alone") {
  const Table table = uniform_table(300, 3);
  const Features features = features_of(table);
  const Rows rows = all_rows(table.rows());
  const Target target = target_of(table, Loss::Squared, noisy_wave);
  const BoostSettings other{.learning_rate = 0.12, .leaves = 5, .landmarks = 60};
  const Fitter fitter(features, target, rows, few_landmarks);
  for (const BoostSettings& settings : {few_landmarks, other}) {
    CHECK(raw_scores(fitter.fit(settings).ensemble, features, rows) ==
          raw_scores(fit(features, target, rows, settings).ensemble, features, rows));
  }
}

TEST_CASE("each learner alone finds a curve") {
  const BaseLearner learner =
      GENERATE(BaseLearner::Tree, BaseLearner::Stump, BaseLearner::RandomTree, BaseLearner::Svr);
  const Table table = uniform_table(800, 2);
  const Model model =
      model_of(table, target_of(table, Loss::Squared, noisy_wave), {.learners = {learner}, .landmarks = 100});
  CHECK(predicted_at(model, 0.5, 0.2)[0] == Approx(std::sin(1.5) + 0.2).margin(0.12));
  CHECK(predicted_at(model, -0.3, -0.5)[0] == Approx(std::sin(-0.9) - 0.5).margin(0.12));
}

TEST_CASE("the linear learner follows its line beyond the data, in any units") {
  const double unit = GENERATE(1.0, 1e300, 1e-300);
  const Table table = uniform_table(300, 2);
  const Target target =
      target_of(table, Loss::Squared, [&](double a, double b, Random&) { return unit * (5 + 3 * a - b); });
  CHECK(predicted_at(model_of(table, target, {.learners = {BaseLearner::Linear}}), 10, 2)[0] / unit ==
        Approx(33).margin(0.02));
}

TEST_CASE("each loss predicts its own summary of skewed noise") {
  const Table table = uniform_table(4'000, 2);
  Target target = target_of(table, Loss::Squared, [](double a, double, Random& random) {
    return (a > 0 ? 20 : 10) - 2 * std::log(1 - random.uniform());
  });
  target.quantile = 0.9;
  target.huber_delta = 0.1;
  const auto [loss, above] =
      GENERATE(std::pair{Loss::Squared, 2.0}, std::pair{Loss::Poisson, 2.0}, std::pair{Loss::Absolute, 2 * std::log(2)},
               std::pair{Loss::Huber, 2 * std::log(2)}, std::pair{Loss::Quantile, 2 * std::log(10)});
  target.loss = loss;
  CAPTURE(loss);
  const Model model =
      model_of(table, target, {.learners = {BaseLearner::Tree, BaseLearner::Stump, BaseLearner::Linear}});
  const Table fresh = uniform_table(500, 2, 2);
  std::vector<double> misses = predict(model, fresh);
  for (std::size_t row = 0; row < misses.size(); ++row) {
    misses[row] -= (fresh.columns()[0].numbers()[row] > 0 ? 20 : 10) + above;
  }
  std::ranges::sort(misses);
  CHECK(std::abs(quantile_of_sorted(misses, 0.5)) < 0.25);
}

TEST_CASE("classes get their true chances, and a class of one row breaks nothing") {
  const Table table = uniform_table(3'000, 2);
  Target target =
      target_of(table, Loss::Logistic, [](double a, double, Random& random) { return random.chance(sigmoid(2 * a)); });
  CHECK(predicted_at(model_of(table, target, few_landmarks), 0.5, 0)[0] == Approx(sigmoid(1)).margin(0.05));

  target.loss = Loss::Softmax;
  target.classes = 3;
  target.values[0] = 2;
  const std::vector<double> chances = predicted_at(model_of(table, target, few_landmarks), 0.5, 0);
  CHECK(chances[0] + chances[1] + chances[2] == Approx(1));
  CHECK(chances[1] == Approx(sigmoid(1)).margin(0.05));
  CHECK(chances[2] < 0.01);
}

TEST_CASE("ranking learns the order within queries, not the differences between them") {
  const Table table = uniform_table(1'200, 2);
  Target target =
      target_of(table, Loss::LambdaMart, [](double a, double b, Random&) { return (a > 0) + (b > 0 ? 3 : 0); });
  for (std::uint32_t row = 0; row < table.rows(); ++row) {
    target.queries.push_back(row % 50 + (target.values[row] >= 3 ? 50 : 0));
  }
  const Model model = model_of(table, target, few_landmarks);
  const double within = predicted_at(model, 0.5, 0.5)[0] - predicted_at(model, -0.5, 0.5)[0];
  CHECK(within > 1);
  CHECK(std::abs(predicted_at(model, 0.5, 0.5)[0] - predicted_at(model, 0.5, -0.5)[0]) < within / 2);
}

TEST_CASE("weights count rows, and a row without weight is not there") {
  const Table table = uniform_table(900, 2);
  Target target;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    target.values.push_back(std::array{0.0, 8.0, 1e9}[row % 3]);
    target.weights.push_back(std::array{3e6, 1e6, 0.0}[row % 3]);
  }
  CHECK(mean(predict(model_of(table, target, few_landmarks), table)) == Approx(2).margin(0.15));
  target.weights.assign(table.rows(), 0);
  CHECK_THAT(refusal_of([&] { model_of(table, target); }).what(), mentions("weight"));
}

TEST_CASE("a monotone constraint holds for every learner, even against the data") {
  using Learners = std::vector<BaseLearner>;
  const Learners learners =
      GENERATE(Learners{BaseLearner::Tree}, Learners{BaseLearner::Linear}, BoostSettings{}.learners);
  const int direction = GENERATE(-1, 1);
  const Table table = uniform_table(600, 2);
  const Target target = target_of(table, Loss::Squared, [](double a, double b, Random& random) {
    return std::sin(4 * a) + a + a * b + b + random.normal(0, 0.2);
  });
  const Model model =
      model_of(table, target, {.learners = learners, .rounds = 100, .landmarks = 60, .monotone = {direction, 0}});
  std::vector<double> along(121);
  for (std::size_t i = 0; i < along.size(); ++i) along[i] = direction * (static_cast<double>(i) / 50 - 1.2);
  for (const double other : {-0.8, 0.1, 0.7}) {
    const std::vector<double> rising = predict(
        model, Table({Column::of_numbers("x0", along), Column::of_numbers("x1", std::vector(along.size(), other))}));
    CHECK(std::ranges::is_sorted(rising));
    CHECK((direction < 0 || rising.back() > rising.front() + 0.3));
  }
}

TEST_CASE("the mix beats trees on a smooth surface") {
  const auto surface = [](double a, double b, Random& random) {
    return std::sin(3 * (a + b)) + random.normal(0, 0.05);
  };
  const Table table = uniform_table(600, 3);
  const Table fresh = uniform_table(500, 3, 2);
  const auto error_of = [&](const BoostSettings& settings) {
    std::vector<double> misses = predict(model_of(table, target_of(table, Loss::Squared, surface), settings), fresh);
    std::ranges::transform(misses, target_of(fresh, Loss::Squared, surface).values, misses.begin(), std::minus());
    return std::sqrt(variance(misses));
  };
  CHECK(error_of({}) < 0.7 * error_of({.learners = {BaseLearner::Tree}}));
}

TEST_CASE("a category with a thousand levels is learned level by level") {
  const auto effect = [](std::size_t level) { return Random(level).normal(); };
  Random random(1);
  Names levels;
  Target target;
  for (std::size_t row = 0; row < 10'000; ++row) {
    levels.push_back("level " + std::to_string(row % 1'000));
    target.values.push_back(effect(row % 1'000) + random.normal());
  }
  const Table table({Column::of_texts("c", levels)});
  std::vector<double> misses = predict(model_of(table, target, few_landmarks), table.take(all_rows(1'000)));
  for (std::size_t level = 0; level < misses.size(); ++level) misses[level] -= effect(level);
  CHECK(variance(misses) < 0.13);  // the best possible is 1/11
}

TEST_CASE("noise stops a fit early, and exact rounds do not") {
  const Table table = uniform_table(500, 4);
  const Target target = target_of(table, Loss::Squared, [](double, double, Random& random) { return random.normal(); });
  const Fit stopped = fit(features_of(table), target, all_rows(500), {.learners = {BaseLearner::Tree}});
  CHECK(stopped.rounds < 20);
  CHECK(stopped.held_out_curve.size() == stopped.winners.size());
  const Fit exact = fit(features_of(table), target, all_rows(500),
                        {.learners = {BaseLearner::Tree}, .rounds = 70, .stop_early = false});
  CHECK(exact.ensemble.outputs[0].trees.size() == 70);
  CHECK(exact.held_out_curve.empty());
}

TEST_CASE("the stored model scores the rows as its training did") {
  const Table table = uniform_table(400, 2);
  const Features features = features_of(table);
  const Target target = target_of(table, Loss::Squared, noisy_wave);
  const BaseLearner learner = GENERATE(BaseLearner::Tree, BaseLearner::Linear, BaseLearner::Svr);
  const Fit fitted = fit(features, target, all_rows(400), {.learners = {learner}, .rounds = 10, .stop_early = false});
  std::vector<double> misses = predict(fitted.ensemble, features, all_rows(400));
  std::ranges::transform(misses, target.values, misses.begin(), [](double a, double b) { return (a - b) * (a - b); });
  CHECK(std::sqrt(mean(misses)) == Approx(fitted.training_curve.back()).epsilon(1e-4));
}

TEST_CASE("held-out scores have the held-out loss, and importance stays within the chosen columns") {
  const Table table = uniform_table(600, 4);
  const Target target = target_of(table, Loss::Squared, noisy_wave);
  const Fit fitted = fit(
      features_of(table), target, all_rows(600),
      {.learners = {BaseLearner::Tree, BaseLearner::Linear}, .boosters = 3, .columns = {0, 3}, .keep_held_out = true});
  std::vector<double> misses = fitted.held_out_scores;
  std::ranges::transform(misses, target.values, misses.begin(), [](double a, double b) { return (a - b) * (a - b); });
  CHECK(std::sqrt(mean(misses)) == Approx(fitted.held_out_curve[fitted.rounds - 1]));
  CHECK(fitted.importance[0] > 0.85);
  CHECK(fitted.importance[0] + fitted.importance[3] == Approx(1));
}

TEST_CASE("a group stays within one inner fold") {
  Target target{.values = std::vector<double>(200)};
  for (std::uint32_t row = 0; row < 200; ++row) target.groups.push_back(row * 7 % 23);
  const Layout layout = lay_out(target, all_rows(200), 5, 5, 1);
  std::set<std::pair<std::uint32_t, std::size_t>> homes;
  for (const Range fold : layout.folds) {
    for (std::size_t i = fold.begin; i < fold.end; ++i) homes.emplace(target.groups[layout.rows[i]], fold.begin);
  }
  CHECK(layout.folds.size() == 5);
  CHECK(homes.size() == 23);
}

TEST_CASE("degenerate tables give a valid model and finite predictions") {
  const std::size_t rows = GENERATE(1, 2, 7);
  const Loss loss = GENERATE(Loss::Squared, Loss::Absolute, Loss::Huber, Loss::Quantile, Loss::Poisson, Loss::Logistic,
                             Loss::Softmax, Loss::LambdaMart);
  const bool constant = GENERATE(true, false);
  CAPTURE(rows, loss, constant);
  const Table table =
      Table({Column::of_numbers("huge", {1e308, -1e308, 0, 1, 2, 3, 4}),
             Column::of_numbers("blank", std::vector(7, blank)), Column::of_numbers("same", std::vector(7, 3.0)),
             Column::of_times("time", {1e300, 0, 1, blank, 3, 4, -1e300}),
             Column::of_texts("text", {"a", "b", "c", "d", "e", "f", ""})})
          .take(all_rows(rows));
  Target target{.loss = loss, .classes = 3, .queries = std::vector<std::uint32_t>(rows)};
  for (std::size_t row = 0; row < rows; ++row) target.values.push_back(constant ? 0 : static_cast<double>(row % 2));
  const Model model = model_of(table, target, {.rounds = 60, .l2 = 0});
  validate(model);
  for (const double prediction : predict(model, table)) CHECK(std::isfinite(prediction));
}

TEST_CASE("the number of threads changes nothing") {
  const Table table = uniform_table(GENERATE(500, 90'000), 3);
  const Target target = target_of(table, Loss::Squared, noisy_wave);
  const auto predicted_with = [&](std::size_t threads) {
    limit_threads(threads);
    return predict(model_of(table, target, {.rounds = 15, .landmarks = 30}), table.take(all_rows(200)));
  };
  const std::vector<double> alone = predicted_with(1);
  CHECK(predicted_with(0) == alone);
}

TEST_CASE("a fit draws its curve as it goes, and can be stopped") {
  const Table table = uniform_table(500, 2);
  std::stop_source stop;
  std::size_t points = 0;
  const auto stop_once_drawn = [&](const PartialCurve& curve) {
    points = curve.y.size();
    stop.request_stop();
  };
  const Progress progress({.drawn = stop_once_drawn}, stop.get_token());
  CHECK_THROWS_AS(fit(features_of(table), target_of(table, Loss::Squared, noisy_wave), all_rows(500), {}, progress),
                  Cancelled);
  CHECK(points > 0);
}

}  // namespace assay::test
