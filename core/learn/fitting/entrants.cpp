#include "core/learn/fitting/entrants.h"

#include "core/learn/learners/level_candidate.h"
#include "core/learn/learners/ridge_candidate.h"
#include "core/learn/learners/tree_candidate.h"
#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

/// Each input's gain in a quick fit of trees to some of the rows.
std::vector<double> pilot_importance(const Training& training, const Target& target) {
  constexpr std::size_t pilot_rows = 20'000;
  const Layout layout =
      lay_out(target, spread_sample(training.layout.rows, pilot_rows), /*folds=*/1, /*boosters=*/1, training.seed);
  const Objective objective(target, layout);
  const Training pilot{.features = training.features,
                       .layout = layout,
                       .objective = objective,
                       .inputs = training.inputs,
                       .monotone = training.monotone,
                       .seed = training.seed,
                       .progress = training.progress};
  const BoostSettings settings{
      .learners = {BaseLearner::Tree}, .rounds = 30, .stop_early = false, .learning_rate = 0.15};
  const Plan plan = make_plan(settings, target.loss, {layout.rows.size(), pilot.inputs.size(), objective.outputs()});
  Lockstep lockstep(pilot, make_entrants(pilot, target, plan));
  for (int round = 0; round < *settings.rounds; ++round) lockstep.play_round();

  std::vector<double> gains(training.features.encoding().inputs.size());
  lockstep.ensemble(*settings.rounds, gains);
  std::vector<double> importance;
  for (const std::uint32_t input : training.inputs) importance.push_back(gains[input]);
  return importance;
}

}  // namespace

std::vector<Entrant> make_entrants(const Training& training, const Target& target, const Plan& plan) {
  if (training.inputs.empty()) return {};
  std::vector<Entrant> entrants;
  for (std::unique_ptr<Candidate>& candidate : tree_candidates(training, plan.trees)) {
    const TreePlan& tree = plan.trees[entrants.size()];
    entrants.push_back({tree.learner, tree.rate, std::move(candidate)});
  }

  const bool must_choose = plan.linear && linear_terms_wanted(training) > plan.linear->most_terms;
  const std::vector<double> importance = must_choose || !plan.kernels.empty()
                                             ? pilot_importance(training, target)
                                             : std::vector<double>(training.inputs.size(), 1);
  if (plan.linear) {
    entrants.push_back(
        {BaseLearner::Linear, plan.linear->ridge.rate,
         ridge_candidate(training, plan.linear->ridge, linear_basis(training, *plan.linear, importance))});
    for (std::unique_ptr<Candidate>& candidate : level_candidates(training, plan.linear->ridge.rate)) {
      // Its long steps are already shrunk to what the data support, so they are judged whole.
      entrants.push_back({BaseLearner::Linear, *plan.settings.learning_rate, std::move(candidate)});
    }
  }
  Random random(training.seed);
  for (const KernelPlan& kernel : plan.kernels) {
    if (std::unique_ptr<Basis> basis = kernel_basis(training, kernel, importance, Random(random()))) {
      entrants.push_back(
          {BaseLearner::Svr, kernel.ridge.rate, ridge_candidate(training, kernel.ridge, std::move(basis))});
    }
  }
  return entrants;
}

}  // namespace assay::learn
