#include "core/learn/fitting/plan.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

template <class T>
void default_to(std::optional<T>& setting, double value) {
  if (!setting) setting = static_cast<T>(value);
}

bool uses(const BoostSettings& settings, BaseLearner learner) { return contains(settings.learners, learner); }

bool fits_a_quantile(Loss loss) { return loss == Loss::Absolute || loss == Loss::Quantile; }

/// A tree gains nothing from more rows than settle its leaves, and the next tree sees others. Where a few rows hold
/// most of what there is to learn, that takes more.
double default_row_share(ProblemSize size) {
  constexpr double enough_even_rows = 250'000;
  const auto rows = static_cast<double>(size.rows);
  if (rows <= 200'000) return 0.8;
  const double even_rows = std::max(size.evenness * rows, enough_even_rows);
  return std::min(std::max(enough_even_rows / even_rows, 0.25), 2e6 / rows);
}

/// A small table gets its accuracy from averaging and short steps. A large one has it from its rows, and needs speed.
BoostSettings with_defaults(BoostSettings settings, Loss loss, ProblemSize size) {
  const auto rows = static_cast<double>(size.rows);
  const double work = rows * static_cast<double>(size.outputs) * std::max(1.0, static_cast<double>(size.inputs) / 30);
  default_to(settings.boosters, work <= 60'000 ? 5 : (work <= 400'000 || rows <= 100'000 ? 2 : 1));
  default_to(settings.learning_rate, std::clamp(0.05 * std::cbrt(work / 20'000), 0.05, 0.2));
  default_to(settings.rounds, settings.stop_early ? std::clamp(1.5e8 / work, 300.0, 1'500.0) : unwatched_rounds);
  default_to(settings.patience, std::clamp(2.5 / *settings.learning_rate, 10.0, 500.0));
  default_to(settings.leaves, std::clamp(std::sqrt(rows) / 2, 4.0, 63.0));
  default_to(settings.depth, 24);
  // A quantile of a few rows jumps about, and the fit would stop at that noise long before it had reached its level.
  if (fits_a_quantile(loss) && rows >= 100) {
    default_to(settings.min_leaf_rows, std::min(rows / 50, 30.0));
  }
  default_to(settings.min_leaf_rows, std::clamp(std::sqrt(rows) / 16, rows < 12 ? 1.0 : 2.0, 20.0));
  default_to(settings.l2, loss == Loss::LambdaMart ? 0.1 : 0.3);
  default_to(settings.row_share, default_row_share(size));
  default_to(settings.column_share, rows < 5'000 ? 0.35 : (rows <= 200'000 ? 0.5 : 1));
  default_to(settings.landmarks, std::min(rows, std::clamp(1.2e7 / work, 220.0, 990.0)));
  return settings;
}

/// Boosters that cannot cover all the rows between them hold out only as many as steering needs.
std::size_t count_folds(const BoostSettings& settings, std::size_t rows) {
  if (!settings.stop_early && settings.learners.size() == 1) return 1;
  if (settings.keep_held_out && *settings.boosters > 1) return *settings.boosters;
  if (*settings.boosters >= 5 || rows <= 20'000) return 5;
  return std::clamp<std::size_t>(rows / 50'000, 10, 100);
}

/// Small trees and stumps are there for noisy data, so their leaves are held back by `small_l2`.
std::vector<TreePlan> plan_trees(const BoostSettings& settings, bool may_vary_size, double small_l2) {
  const TreePlan deep{.limits = {.leaves = *settings.leaves,
                                 .depth = *settings.depth,
                                 .min_leaf_rows = static_cast<double>(*settings.min_leaf_rows),
                                 .l2 = *settings.l2,
                                 .column_share = *settings.column_share},
                      .rate = *settings.learning_rate,
                      .row_share = *settings.row_share};
  std::vector<TreePlan> trees;
  if (uses(settings, BaseLearner::Tree)) {
    trees.push_back(deep);
    // Noisy data are better served by small trees, and only held-out rows can tell.
    if (may_vary_size && deep.limits.leaves >= 12) {
      trees.emplace_back(deep).limits.leaves = std::max(6, deep.limits.leaves / 6);
      trees.back().limits.l2 = small_l2;
    }
  }
  if (uses(settings, BaseLearner::Stump)) {
    TreePlan& stump = trees.emplace_back(deep);
    stump.learner = BaseLearner::Stump;
    stump.limits.leaves = 2;
    stump.limits.l2 = small_l2;
    stump.rate = std::min(1.0, 4 * deep.rate);
  }
  if (uses(settings, BaseLearner::RandomTree)) {
    TreePlan& randomised = trees.emplace_back(deep);
    randomised.learner = BaseLearner::RandomTree;
    randomised.limits.random_thresholds = true;
  }
  return trees;
}

/// A broad kernel needs few landmarks, and is so smooth that it needs hardly any penalty. A narrow one needs more of
/// both, and can afford to look at only the inputs that matter.
std::vector<KernelPlan> plan_kernels(std::size_t landmarks, double rate) {
  const auto ridge = [&](double penalty) { return RidgePlan{.rate = rate, .penalty = penalty, .epsilon = 0.05}; };
  return {{.ridge = ridge(0.02), .landmarks = std::min<std::size_t>(landmarks, 220), .gamma = 0.4, .focus = 1},
          {.ridge = ridge(0.5), .landmarks = landmarks, .gamma = 1.4, .focus = 0.7},
          {.ridge = ridge(2), .landmarks = landmarks, .gamma = 6, .focus = 1}};
}

}  // namespace

double evenness_of(const Target& target, std::span<const Row> rows) {
  if (target.loss == Loss::Softmax || target.loss == Loss::LambdaMart || !target.weights.empty()) return 0;
  std::vector<double> values;
  for (const Row row : spread_sample(rows, 50'000)) values.push_back(target.values[row]);
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double sizes = 0;
  double squares = 0;
  for (const double value : values) {
    sizes += std::abs(value - mean);
    squares += (value - mean) * (value - mean);
  }
  const double evenness = sizes * sizes / (count * squares);
  return std::isfinite(evenness) ? evenness : 0;
}

Plan make_plan(const BoostSettings& settings, Loss loss, ProblemSize size) {
  Plan plan{.settings = with_defaults(settings, loss, size)};
  plan.folds = count_folds(plan.settings, size.rows);
  const double small_l2 = settings.l2.value_or((fits_a_quantile(loss) ? 1 : 10) * *plan.settings.l2);
  plan.trees = plan_trees(plan.settings, plan.folds > 1 && !settings.leaves, small_l2);

  // These learners' steps are smooth, and can be longer than a tree's.
  const double ridge_rate = std::min(1.0, 5 * *plan.settings.learning_rate);
  if (uses(settings, BaseLearner::Linear)) {
    const bool alone = settings.learners.size() == 1;
    plan.linear = {.ridge = {.rate = ridge_rate, .penalty = 30},
                   .most_terms = alone ? 2'047U : 287U,
                   .clip_at = alone ? std::numeric_limits<float>::max() : 4};
  }
  if (uses(settings, BaseLearner::Svr)) plan.kernels = plan_kernels(*plan.settings.landmarks, ridge_rate);
  return plan;
}

}  // namespace assay::learn
