#include "core/learn/plan.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace assay::learn {
namespace {

constexpr std::size_t small_folds = 5;

template <class T>
void default_to(std::optional<T>& setting, double value) {
  if (!setting) setting = static_cast<T>(value);
}

bool uses(const BoostSettings& settings, Learner learner) { return std::ranges::count(settings.learners, learner) > 0; }

void fill_defaults(BoostSettings& settings, Loss loss, ProblemSize size) {
  const auto rows = static_cast<double>(size.rows);
  const double work = rows * static_cast<double>(size.outputs) * std::max(1.0, static_cast<double>(size.inputs) / 30);
  default_to(settings.boosters, work <= 60'000 ? 5 : work <= 400'000 || rows <= 100'000 ? 2 : 1);
  default_to(settings.learning_rate, std::clamp(0.05 * std::pow(work / 20'000, 0.25), 0.05, 0.2));
  default_to(settings.rounds, !settings.stop_early ? 100 : std::clamp(2e9 / work, 300.0, 1'500.0));
  default_to(settings.patience, std::clamp(2.5 / *settings.learning_rate, 10.0, 500.0));
  default_to(settings.leaves, std::clamp(std::sqrt(rows) / 2, 4.0, 63.0));
  default_to(settings.depth, 24);
  default_to(settings.min_leaf_rows, std::clamp(std::sqrt(rows) / 16, rows < 12 ? 1.0 : 2.0, 20.0));
  default_to(settings.l2, loss == Loss::LambdaMart ? 0.1 : 1);
  default_to(settings.row_share, rows <= 200'000 ? 0.8 : std::min(1.0, 2e6 / rows));
  default_to(settings.column_share, rows <= 200'000 ? 0.5 : 1);
  default_to(settings.landmarks, std::min({rows, 990.0, std::max(220.0, 1.2e7 / work)}));
}

std::vector<TreePlan> plan_trees(const BoostSettings& settings) {
  const TreePlan deep{.limits = {.leaves = *settings.leaves,
                                 .depth = *settings.depth,
                                 .min_leaf_rows = static_cast<double>(*settings.min_leaf_rows),
                                 .l2 = *settings.l2,
                                 .column_share = *settings.column_share},
                      .rate = *settings.learning_rate,
                      .row_share = *settings.row_share};
  std::vector<TreePlan> trees;
  for (const Learner learner : {Learner::Tree, Learner::Stump, Learner::RandomTree}) {
    if (!uses(settings, learner)) continue;
    TreePlan& tree = trees.emplace_back(deep);
    tree.learner = learner;
    tree.limits.random_thresholds = learner == Learner::RandomTree;
    if (learner == Learner::Stump) {
      tree.limits.leaves = 2;
      tree.rate = std::min(1.0, 4 * deep.rate);
    }
  }
  return trees;
}

}  // namespace

Plan make_plan(const BoostSettings& settings, Loss loss, ProblemSize size) {
  Plan plan{
      .settings = settings, .overshoot = 0.1, .tolerance = 1e-4, .idle_share = 0.01, .fairness = 1, .longest_rest = 32};
  fill_defaults(plan.settings, loss, size);
  const bool mixed = settings.learners.size() > 1;
  if (settings.stop_early || mixed) {
    const bool all_blind = std::cmp_greater_equal(*plan.settings.boosters, small_folds) || size.rows <= 20'000;
    plan.folds = all_blind ? small_folds : std::clamp<std::size_t>(size.rows / 50'000, 10, 100);
    // Then every row has a booster that is blind to it.
    if (settings.keep_held_out && settings.boosters > 1) plan.folds = static_cast<std::size_t>(*settings.boosters);
  }
  if (settings.keep_held_out && *plan.settings.boosters > 1) plan.folds = *plan.settings.boosters;
  plan.trees = plan_trees(plan.settings);

  // These learners' steps are smooth, and can be longer than a tree's.
  const double ridge_rate = std::min(1.0, 5 * *plan.settings.learning_rate);
  // Noisy data are better served by small trees, and only held-out rows can tell.
  if (plan.folds > 1 && uses(settings, Learner::Tree) && !settings.leaves && *plan.settings.leaves >= 12) {
    plan.trees.push_back(plan.trees.front());
    plan.trees.back().limits.leaves = std::max(6, *plan.settings.leaves / 6);
  }
  if (uses(settings, Learner::Linear)) {
    plan.linear = {.ridge = {.rate = ridge_rate, .penalty = 30},
                   .most_terms = mixed ? 287U : 2'047U,
                   .reach = mixed ? 4 : std::numeric_limits<float>::max()};
  }
  if (uses(settings, Learner::Svr)) {
    const auto landmarks = static_cast<std::size_t>(*plan.settings.landmarks);
    const RidgePlan ridge{.rate = ridge_rate, .penalty = 1, .tube = 0.05};
    plan.kernels = {
        {.ridge = ridge, .landmarks = std::min<std::size_t>(landmarks, 222), .sharpness = 0.5, .focus = 0.5},
        {.ridge = ridge, .landmarks = landmarks, .sharpness = 2, .focus = 0.5},
        {.ridge = ridge, .landmarks = landmarks, .sharpness = 8, .focus = 1}};
  }
  return plan;
}

}  // namespace assay::learn
