#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/base/progress.h"
#include "core/base/schema.h"
#include "core/evaluate/target.h"
#include "core/selection/input/choices.h"
#include "core/study/study.h"

/// For models built on features that a selection chose from the same rows. Scoring such a model on those rows would
/// flatter it, so each of its evaluation splits chooses again with reselect(), and only its final model takes
/// `selected`.
namespace assay::selection {

/// A base for such a model's settings. Without `selected` it has no effect.
struct Preselection {
  Names selected;
  std::string selected_for;  ///< the selection's target; without one the features are simply taken as given
  std::optional<evaluate::Task> selected_task;
  std::string selected_positive;
  Method selected_by = Method::Hierarchy;
  JudgeKind selected_judge = JudgeKind::Automatic;
  Criterion selected_criterion = Criterion::Bic;
  std::optional<int> selected_limit;
  Names selected_pins;
  Names selected_bars;
};

/// The field of the member of Preselection that has this key.
Field preselection_field(std::string_view key);

template <class Settings>
void add_preselection(Schema<Settings>& schema) {
  schema.add(&Preselection::selected, preselection_field("selected"))
      .add(&Preselection::selected_for, preselection_field("selected-for"))
      .add(&Preselection::selected_task, preselection_field("selected-task"))
      .add(&Preselection::selected_positive, preselection_field("selected-positive"))
      .add(&Preselection::selected_by, preselection_field("selected-by"))
      .add(&Preselection::selected_judge, preselection_field("selected-judge"))
      .add(&Preselection::selected_criterion, preselection_field("selected-criterion"))
      .add(&Preselection::selected_limit, preselection_field("selected-limit"))
      .add(&Preselection::selected_pins, preselection_field("selected-pins"))
      .add(&Preselection::selected_bars, preselection_field("selected-bars"));
}

/// The final model's features: those of `candidates` that were selected, or all of them without a preselection.
/// Refuses when none of the selected is a candidate.
Names final_features(const Preselection& preselection, const Names& candidates);

/// An evaluation split's features: the selection repeated on its training rows alone, among `candidates` (every usable
/// feature, not only the selected). Never empty, and in the order of `candidates`. Without a preselection it is all
/// of them, at no cost. Safe to call for several splits at once.
Names reselect(const Preselection& preselection, const Table& table, const Names& candidates,
               std::span<const Row> training, const study::Study& study, const Progress& progress);

/// A sentence for the notes on what was done, or nothing without a preselection.
std::string preselection_note(const Preselection& preselection);

}  // namespace assay::selection
