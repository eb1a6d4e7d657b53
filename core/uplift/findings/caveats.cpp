#include "core/analysis/view.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::string models_in_words(const ViewModel& view_model) {
  Names sentences;
  for (const Ranking& ranking : view_model.assessment().rankings) {
    sentences.push_back(
        fmt::format("{}: {}.", model_label(view_model.outcome, ranking.method), describe(ranking.method).explanation));
  }
  return joined(sentences, " ");
}

Names caveats_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats;
  if (outcome.observational) {
    caveats.emplace_back(
        "The treatment was not randomised. These are its effects only if the features hold everything that decided "
        "who was treated, and no data can show that they do.");
  }
  if (view_model.arm.population() != Population::Everyone) {
    caveats.emplace_back(
        "The plan and the list cover only the people for whom the effect is known, and the curves only the rows with "
        "counterparts in both arms. Scores of other rows rest on the model alone.");
  } else if (view_model.arm.overlap && view_model.arm.overlap->extreme_share > 0.01) {
    caveats.push_back(
        fmt::format("{} of the rows have hardly anyone like them in the other arm. Their effect rests on the model, "
                    "and the intervals do not allow for that.",
                    in_words(view_model.arm.overlap->extreme_share, NumberStyle::Percent)));
  }
  if (outcome.has_model()) {
    caveats.push_back(fmt::format(
        "Every feature must have been known before the treatment, which balance cannot prove. The features are {}.",
        quoted_list(outcome.encoding.names(), 20)));
  }
  if (!outcome.score.empty()) {
    caveats.push_back(
        fmt::format("If {} was fitted on these same rows, its figures flatter it.", in_quotes(outcome.score)));
  }
  if (view_model.arm.targeting_helps() && view_model.assessment().treatments < outcome.arms.size()) {
    caveats.emplace_back(
        "This saved verdict does not allow for the number of treatments, among which one may pass by chance. Run the "
        "analysis again for one that does.");
  }
  if (view_model.arm.assessment && !view_model.arm.targeting_helps() && segment_differences(view_model).empty()) {
    caveats.emplace_back(
        "A ranking that does not beat chance is no proof that everyone responds alike. Finding differences in an "
        "effect takes many times the rows that finding the effect does.");
  }
  caveats.emplace_back(
      "The gains hold for people and conditions like those in this experiment. A score is the average effect for "
      "similar people, not a promise about one.");
  return caveats;
}

std::string estimator_in_words(const ViewModel& view_model) {
  if (view_model.outcome.observational) {
    return "The average effect is doubly robust (AIPW), with cross-fitted models of the treatment and the "
           "outcome. Curves and segments are weighted by propensity, after the same adjustment of the outcome.";
  }
  if (!view_model.outcome.is_stratified())
    return "The average effect is the difference between the means of the treatment and the control.";
  return fmt::format(
      "The treatment and the control are compared within {}, and the differences are averaged by their rows. Curves "
      "and segments are weighted in the same way.",
      study::strata_in_words(view_model.outcome.assignment));
}

std::string resampled_in_words(const Outcome& outcome) {
  if (outcome.assignment.clusters > 0) return counted(outcome.assignment.clusters, "group") + " of related rows";
  const bool by_column = outcome.study.rows == 0 && !outcome.screening.fold_by.empty();
  return by_column ? "the values of " + in_quotes(outcome.screening.fold_by) : "the rows";
}

Names method_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names method = {estimator_in_words(view_model)};
  if (!outcome.observational && !is_blank(outcome.scorecard.front().against_control.front().adjusted.value)) {
    method.emplace_back(
        "The adjusted effect first takes from each outcome what a model, fitted on other rows, expected of it (CUPED). "
        "The headline and the plan use it where its interval is at least 15% narrower.");
  }
  if (outcome.arms.size() > 1 || outcome.scorecard.size() > 1) {
    method.emplace_back(
        "Intervals of the outcome and the plan allow for the number of treatments, and those of other outcomes for "
        "every cell of the scorecard (Bonferroni).");
  }
  if (!view_model.arm.assessment) return method;
  if (!outcome.splits.empty())
    method.push_back(outcome.splits + " The model that scores new rows was then fitted on all of them.");
  method.push_back(models_in_words(view_model));
  method.push_back(fmt::format("Intervals are 95%, and those of the curves come from {} of {}.",
                               counted(outcome.resamples, "bootstrap resample"), resampled_in_words(outcome)));
  if (const double inflation = view_model.assessment().best().inflation; inflation > 1.005) {
    method.back() +=
        fmt::format(" The folds train one another's models, so the recommended model's were widened by {}.",
                    in_words(inflation - 1, NumberStyle::Percent));
  }
  method.push_back(fmt::format(
      "Targeting is said to help when the recommended model's Qini coefficient is above zero, at a level that allows "
      "for the number of models {}compared (Bonferroni).",
      view_model.assessment().treatments > 1 ? "and treatments " : ""));
  method.emplace_back(
      "The plan is the best of treating no one, everyone, as many at random as the budget allows, and the top of a "
      "ranking that beats chance. Its gain is that of random choice plus the ranking's lead on rows that it had not "
      "seen. A cut-off that was picked from a curve is picked again in each resample, and the luck that this reveals "
      "is taken off.");
  return method;
}

Names notes_on_view(const Outcome& outcome, const View& view) {
  Names treatments;
  Names models;
  Names drivers;
  for (const ArmOutcome& arm : outcome.arms) {
    treatments.push_back(arm.name);
    for (const Driver& driver : arm.drivers) drivers.push_back(driver.feature);
    if (!arm.assessment) continue;
    for (const Ranking& ranking : arm.assessment->rankings) models.push_back(model_key(outcome, ranking.method));
  }
  Names asked_treatments;
  for (const auto& [name, cost] : view.arm_costs) asked_treatments.push_back(name);
  asked_treatments.push_back(view.arm);
  Names asked_models = view.models;
  asked_models.push_back(view.decile_model);
  Names notes;
  note_unknown(notes, asked_treatments, treatments, "the treatments");
  note_unknown(notes, asked_models, models, "the models");
  note_unknown(notes, {view.driver}, drivers, "the drivers");
  return notes;
}

}  // namespace

void add_caveats(const ViewModel& view_model, Findings& findings) {
  findings.caveats = caveats_of(view_model);
  findings.notes = view_model.outcome.notes;
  append(findings.notes, notes_on_view(view_model.outcome, view_model.view));
  if (view_model.arm.uncompared > 0) {
    findings.notes.push_back(fmt::format("Left out of this comparison, for want of the other arm beside them: {}.",
                                         counted(view_model.arm.uncompared, "row")));
  }
  findings.method = method_of(view_model);
}

}  // namespace assay::uplift
