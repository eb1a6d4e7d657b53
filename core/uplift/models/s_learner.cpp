#include "core/uplift/models/s_learner.h"

namespace assay::uplift {
namespace {

/// The bins of a treatment of 0 and 1, after the blank one.
constexpr learn::Bin control_bin = 1;
constexpr learn::Bin treated_bin = 2;

/// The tree that rows of one arm meet: every question about `input` is answered with `bin`, and taken out.
learn::Tree with_answer(const learn::Tree& tree, std::uint32_t input, learn::Bin bin) {
  learn::Tree pruned{.sets = tree.sets};
  std::vector<std::size_t> sources = {0};
  for (std::size_t place = 0; place < sources.size(); ++place) {
    std::size_t node = sources[place];
    while (!tree.is_leaf(node) && tree.inputs[node] == input)
      node = tree.goes_left(node, bin) ? tree.left(node) : tree.right(node);
    pruned.lefts.push_back(tree.is_leaf(node) ? 0 : static_cast<std::uint32_t>(sources.size()));
    pruned.inputs.push_back(tree.is_leaf(node) ? 0 : tree.inputs[node]);
    pruned.rules.push_back(tree.rules[node]);
    pruned.values.push_back(tree.values[node]);
    pruned.covers.push_back(tree.covers[node]);
    if (!tree.is_leaf(node)) sources.insert(sources.end(), {tree.left(node), tree.right(node)});
  }
  for (std::size_t node = pruned.size(); node-- > 0;) {
    if (!pruned.is_leaf(node))
      pruned.covers[node] = pruned.covers[pruned.left(node)] + pruned.covers[pruned.right(node)];
  }
  return pruned;
}

}  // namespace

Scorer fit_s_learner(const Training& training, const learn::Features& features, const learn::BoostSettings& settings) {
  const Experiment& experiment = training.experiment();
  const std::string& name = experiment.outcome.name;  // certain not to be a feature's
  std::vector<double> treated(experiment.arms.size());
  for (const Row row : training.rows()) treated[row] = training.treated(row);
  learn::Encoding encoding = features.encoding();
  const auto input = static_cast<std::uint32_t>(encoding.inputs.size());
  encoding.inputs.push_back({.column = static_cast<std::uint32_t>(encoding.columns.size()), .cuts = {0.5}});
  encoding.columns.push_back({.name = name});
  const learn::Features extended(
      std::move(encoding), experiment.table.with(Column::of_numbers(name, std::move(treated))), training.progress());

  learn::BoostSettings trees_only = settings;
  trees_only.learners = {learn::BaseLearner::Tree};
  const learn::Ensemble joint =
      learn::fit(extended, training.outcome_target(), training.rows(), trees_only, training.progress()).ensemble;
  Scorer scorer{.terms = {{1, joint}, {-1, joint}}};
  for (Scorer::Term& arm : scorer.terms) {
    const learn::Bin bin = arm.weight > 0 ? treated_bin : control_bin;
    for (learn::Tree& tree : arm.ensemble.outputs.front().trees) tree = with_answer(tree, input, bin);
  }
  return scorer;
}

}  // namespace assay::uplift
