#include "core/boosting/findings/sections.h"

namespace assay::boosting {
namespace {

using evaluate::Metric;

bool is_almost_perfect(const Outcome& outcome) {
  constexpr double suspicious = 0.999;
  // Of two classes, a rare one is enough to make accuracy high.
  const Metric of_classes = outcome.task == evaluate::Task::Binary ? Metric::Auc : Metric::Accuracy;
  const Metric metric = evaluate::has_classes(outcome.task) ? of_classes : Metric::RSquared;
  return evaluate::estimate_of(outcome.evaluation->metrics, metric).value > suspicious;
}

Names caveats_of(const Outcome& outcome) {
  Names caveats{
      "The model shows what goes with the outcome, not what causes it. Changing a feature may change nothing."};
  if (!outcome.evaluation) return caveats;

  caveats.emplace_back(
      "The quality holds for new rows that are like the tested ones, and only if every feature is known "
      "before the outcome is.");
  if (!outcome.unheeded_time.empty()) {
    caveats.push_back(fmt::format(
        "Rows were tested at random, whatever their {}. If the model is to predict the future, test it by time.",
        in_quotes(outcome.unheeded_time)));
  }
  if (is_almost_perfect(outcome)) {
    caveats.emplace_back(
        "The predictions are almost perfect. Check that the leading features are not worked out from the target.");
  }
  if (!outcome.evaluation->leaderboard.empty()) {
    caveats.emplace_back("The winner of a comparison is partly lucky, so its lead may be smaller on new rows.");
  }
  return caveats;
}

}  // namespace

void add_caveats(const ViewModel& view_model, Findings& findings) {
  findings.caveats = caveats_of(view_model.outcome);
  findings.notes = view_model.outcome.notes;
  findings.method = view_model.outcome.method;
}

}  // namespace assay::boosting
