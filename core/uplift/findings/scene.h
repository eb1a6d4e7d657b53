#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/uplift/decisions/targeting.h"

namespace assay::uplift {

/// A result as one view shows it, with the wording that all sections share.
struct Scene {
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
  Axis effect_axis(std::string_view what = "Effect") const {
    return {fmt::format("{} on {}", what, measure()), effect_style()};
  }
  std::string extra_title() const { return "Extra " + measure(); }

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
