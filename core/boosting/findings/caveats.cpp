#include "core/analysis/view.h"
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

/// The weightiest first.
Names caveats_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats;
  if (outcome.evaluation && is_almost_perfect(outcome)) {
    caveats.emplace_back(
        "The predictions are almost perfect. Check that the leading features are not worked out from the target.");
  }
  if (outcome.evaluation && !outcome.unheeded_time.empty()) {
    caveats.push_back(fmt::format(
        "Rows were tested at random, whatever their {}. If the model is to predict the future, test it by time.",
        in_quotes(outcome.unheeded_time)));
  }
  if (outcome.cap) {
    caveats.push_back(
        fmt::format("The model has never seen {} above {}, so it predicts too little where the truth is higher.",
                    in_quotes(outcome.target), in_words(outcome.cap->value)));
  }
  if (evaluate::has_classes(outcome.task) && view_model.view.cost && view_model.view.gain) {
    caveats.push_back(
        fmt::format("The gain takes it as given that acting works in {} of true cases, on all alike. Only an "
                    "experiment can show that.",
                    in_words(view_model.view.success_rate, NumberStyle::Percent)));
  }
  caveats.emplace_back(
      "The model shows what goes with the outcome, not what causes it. Changing a feature may change nothing.");
  if (!outcome.evaluation) return caveats;
  caveats.emplace_back(
      "The quality holds for new rows that are like the tested ones, and only if every feature is known "
      "before the outcome is.");
  if (!outcome.evaluation->leaderboard.empty()) {
    caveats.emplace_back("The winner of a comparison is partly lucky, so its lead may be smaller on new rows.");
  }
  return caveats;
}

}  // namespace

void add_caveats(const ViewModel& view_model, Findings& findings) {
  findings.caveats = caveats_of(view_model);
  findings.notes = view_model.outcome.notes;
  Names features = view_model.view.adjustable;
  features.push_back(view_model.view.feature);
  note_unknown(findings.notes, features, view_model.outcome.model.encoding.names(), "the features");
  findings.method = view_model.outcome.method;
}

}  // namespace assay::boosting
