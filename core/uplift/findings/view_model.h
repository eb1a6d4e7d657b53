#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/uplift/decisions/plan.h"

namespace assay::uplift {

/// A result as one view shows it, with the wording that all sections share.
struct ViewModel {
  const Outcome& outcome;
  const View& view;
  const Planner& planner;
  const ArmOutcome& arm;  ///< the treatment on show in the tabs that show one

  /// Needs a run with validation.
  const Assessment& assessment() const { return *arm.assessment; }
  std::size_t index_of(const ArmOutcome& one) const { return static_cast<std::size_t>(&one - outcome.arms.data()); }

  /// A value such as 1 or yes says nothing without its column's name.
  std::string arm_label(const std::string& value) const;
  std::string arm_label(ArmIndex index) const;
  /// In quotes; or "the treatment", where there is one and its value is no name.
  std::string treatment_name(std::size_t index) const;
  std::string measure() const;
  Ink arm_ink(const ArmOutcome& one) const { return static_cast<Ink>(index_of(one)); }

  /// The model in use has its treatment's ink, and no other has any treatment's.
  Ink model_ink(const Ranking& ranking) const;

  NumberStyle effect_style() const { return outcome.binary() ? NumberStyle::Points : NumberStyle::Signed; }
  NumberStyle extra_style() const { return outcome.binary() ? NumberStyle::Count : NumberStyle::Plain; }
  NumberStyle level_style() const { return outcome.binary() ? NumberStyle::Percent : NumberStyle::Plain; }
  /// Effects are positive in the wanted direction, so where that is down they go by another name.
  std::string effect_title() const { return outcome.wants_less ? "Reduction" : "Effect"; }
  std::string effect_word() const { return outcome.wants_less ? "reduction" : "effect"; }
  Axis effect_axis(std::string_view kind = {}) const;
  std::string extra_title() const;
  /// "2,507 more people with “visit”", "310 less “cost” in total".
  std::string extra_in_words(const Estimate& extra) const;
  /// What one unit of the value is for: "one more “visit”".
  std::string unit_in_words() const;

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

/// The one that the view names, or else the one that the plan gives most.
const ArmOutcome& shown_arm(const Outcome& outcome, const View& view, const Planner& planner);

/// For an arm that has drivers.
const Driver& shown_driver(const ArmOutcome& arm, const View& view);

/// Without quotes: "visit", "status = lapsed".
std::string metric_label(const MetricResult& metric);
NumberStyle change_style(const MetricResult& metric);

std::string percent_in_words(double percent);

}  // namespace assay::uplift
