#pragma once

#include <optional>
#include <vector>

#include "core/learn/settings.h"
#include "core/learn/target.h"
#include "core/learn/trees/tree_grower.h"

namespace assay::learn {

/// The rounds of a fit that has no held-out rows to say when to stop.
inline constexpr int unwatched_rounds = 100;

/// A fall in the held-out loss by less than this share of it is no progress.
inline constexpr double least_progress = 1e-4;

struct TreePlan {
  BaseLearner learner = BaseLearner::Tree;
  TreeLimits limits;
  double rate = 0.1;
  double row_share = 1;
};

/// For a learner whose step is a ridge regression.
struct RidgePlan {
  double rate = 0.3;
  double penalty = 1;
  double epsilon = 0;  ///< residuals are shrunk by this share of their typical size: the ε of support-vector regression
};

struct LinearPlan {
  RidgePlan ridge;
  std::size_t most_terms = 0;
  float clip_at = 0;  ///< how many standard deviations from the mean a line is followed
};

struct KernelPlan {
  RidgePlan ridge;
  std::size_t landmarks = 0;
  double gamma = 1;    ///< the mean squared distance between two rows
  double focus = 0.5;  ///< between right-angled axes, an input's share of that is its importance to this power
};

/// Every choice that a fit makes before it starts.
struct Plan {
  BoostSettings settings;  ///< with nothing unset
  std::size_t folds = 1;
  std::vector<TreePlan> trees;
  std::optional<LinearPlan> linear;
  std::vector<KernelPlan> kernels;
};

struct ProblemSize {
  std::size_t rows = 0;
  std::size_t inputs = 0;
  std::size_t outputs = 1;
  double evenness = 0;  ///< see evenness_of
};

/// How evenly the rows share the target's variation: the square of its mean absolute deviation, over its variance.
/// It is 1 for two equal classes, and small for a rare class or a long tail. It is 0 where it cannot be told.
double evenness_of(const Target& target, std::span<const Row> rows);

Plan make_plan(const BoostSettings& settings, Loss loss, ProblemSize size);

}  // namespace assay::learn
