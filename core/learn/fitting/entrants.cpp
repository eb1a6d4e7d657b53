#include "core/learn/fitting/entrants.h"

#include "core/learn/learners/level_candidate.h"
#include "core/learn/learners/pilot_kernel.h"
#include "core/learn/learners/ridge_candidate.h"
#include "core/learn/learners/slanted_frame.h"
#include "core/learn/learners/tree_candidate.h"
#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

/// A quick fit's share of the rows, with one booster.
struct Pilot {
  Pilot(const Training& whole, const Target& target, std::size_t rows, std::size_t folds)
      : layout(lay_out(target, spread_sample(whole.layout.rows, rows), folds, /*boosters=*/1, whole.seed)),
        objective(target, layout),
        training{.features = whole.features,
                 .layout = layout,
                 .objective = objective,
                 .inputs = whole.inputs,
                 .monotone = whole.monotone,
                 .seed = whole.seed,
                 .progress = whole.progress} {}
  Pilot(const Pilot&) = delete;

  Layout layout;
  Objective objective;
  Training training;
};

/// Each input's gain in a quick fit of trees to some of the rows.
std::vector<double> pilot_importance(const Training& training, const Target& target) {
  const auto [layout, objective, pilot] = Pilot(training, target, /*rows=*/20'000, /*folds=*/1);
  // Each class has its own trees, and a few hundred in all rank the inputs well.
  const int rounds = std::clamp(300 / static_cast<int>(objective.outputs()), 3, 30);
  const BoostSettings settings{
      .learners = {BaseLearner::Tree}, .rounds = rounds, .stop_early = false, .learning_rate = 0.15};
  const Plan plan = make_plan(settings, target.loss, {layout.rows.size(), pilot.inputs.size(), objective.outputs()});
  Lockstep lockstep(pilot, Entrants(pilot, target, plan).enter(plan));
  for (int round = 0; round < rounds; ++round) lockstep.play_round();

  std::vector<double> gains(training.features.encoding().inputs.size());
  lockstep.ensemble(rounds, gains);
  std::vector<double> importance;
  for (const std::uint32_t input : training.inputs) importance.push_back(gains[input]);
  return importance;
}

}  // namespace

Entrants::Entrants(const Training& training, const Target& target, const Plan& plan) : training_(training) {
  if (training.inputs.empty()) return;
  const bool must_choose = plan.linear && linear_terms_wanted(training) > plan.linear->most_terms;
  const std::vector<double> importance = must_choose || !plan.kernels.empty()
                                             ? pilot_importance(training, target)
                                             : std::vector<double>(training.inputs.size(), 1);
  if (plan.linear)
    linear_.emplace(training, linear_basis(training, *plan.linear, importance), plan.linear->ridge.penalty);
  if (plan.kernels.empty()) return;
  const std::optional<KernelFrame> start = frame_by_importance(training, importance, /*focus=*/0.7);
  if (!start) return;
  const std::optional<KernelFrame> slanted =
      slanted_frame(Pilot(training, target, PilotKernel::most_rows, /*folds=*/4).training, *start);
  Random random(training.seed);
  for (const KernelPlan& kernel : plan.kernels) {
    KernelFrame frame = slanted ? *slanted : frame_by_importance(training, importance, kernel.focus).value();
    kernels_.emplace_back(training, std::make_unique<KernelBasis>(training, std::move(frame), kernel, Random(random())),
                          kernel.ridge.penalty);
  }
}

std::vector<Entrant> Entrants::enter(const Plan& plan) const {
  if (training_.inputs.empty()) return {};
  std::vector<Entrant> entrants;
  for (std::unique_ptr<Candidate>& candidate : tree_candidates(training_, plan.trees)) {
    const TreePlan& tree = plan.trees[entrants.size()];
    entrants.push_back({tree.learner, tree.rate, std::move(candidate)});
  }
  if (plan.linear) {
    const RidgePlan& ridge = plan.linear->ridge;
    entrants.push_back({BaseLearner::Linear, ridge.rate, ridge_candidate(training_, ridge, linear_.value())});
    for (std::unique_ptr<Candidate>& candidate : level_candidates(training_, ridge.rate)) {
      // Its long steps are already shrunk to what the data support, so they are judged whole.
      entrants.push_back({BaseLearner::Linear, *plan.settings.learning_rate, std::move(candidate)});
    }
  }
  for (std::size_t index = 0; index < std::min(kernels_.size(), plan.kernels.size()); ++index) {
    const RidgePlan& ridge = plan.kernels[index].ridge;
    entrants.push_back({BaseLearner::Svr, ridge.rate, ridge_candidate(training_, ridge, kernels_[index])});
  }
  return entrants;
}

}  // namespace assay::learn
