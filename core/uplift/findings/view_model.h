#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/uplift/decisions/targeting.h"

namespace assay::uplift {

/// A result as one view shows it, with the wording that all sections share.
struct ViewModel {
  const Outcome& outcome;
  const View& view;
  const ArmOutcome& arm;  ///< the treatment on show

  /// Both need a run with validation.
  const Assessment& assessment() const { return *arm.assessment; }
  Targeting targeting() const { return targeting_of(outcome, arm, view); }

  /// A value such as 1 or yes says nothing without its column's name.
  std::string arm_label(const std::string& value) const;
  /// Nothing where there is one treatment and its value is no name.
  std::string treatment_name() const;
  std::string measure() const;
  Ink arm_ink(const ArmOutcome& one) const { return static_cast<Ink>(&one - outcome.arms.data()); }

  NumberStyle effect_style() const { return outcome.binary() ? NumberStyle::Points : NumberStyle::Signed; }
  NumberStyle extra_style() const { return outcome.binary() ? NumberStyle::Count : NumberStyle::Plain; }
  NumberStyle level_style() const { return outcome.binary() ? NumberStyle::Percent : NumberStyle::Plain; }
  /// Effects are positive in the wanted direction, so where that is down they go by another name.
  std::string effect_title() const { return outcome.wants_less ? "Reduction" : "Effect"; }
  std::string effect_word() const { return outcome.wants_less ? "reduction" : "effect"; }
  Axis effect_axis(std::string_view kind = {}) const;
  std::string extra_title() const { return outcome.wants_less ? measure() + " avoided" : "Extra " + measure(); }
  std::string extra_outcomes() const { return outcome.wants_less ? "outcomes avoided" : "extra outcomes"; }

  /// A stored mean, as the outcome's column has it.
  double level(double mean) const { return outcome.wants_less ? (outcome.binary() ? 1 : 0) - mean : mean; }

  /// A view setting, holding the value in force.
  Field control(const std::string& key) const;
  Field control(const std::string& key, Value in_force, std::vector<Choice> choices) const;

  /// With several treatments, it starts with the choice between them.
  Section section(std::string title) const;

  std::vector<Choice> arm_choices() const;
  std::vector<Choice> model_choices() const;
};

std::string percent_in_words(double percent);

}  // namespace assay::uplift
