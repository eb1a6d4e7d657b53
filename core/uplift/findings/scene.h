#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/analysis/series.h"
#include "core/uplift/decisions/policy.h"

namespace assay::uplift {

/// A result as one view shows it, with the wording that all sections share.
struct Scene {
  const Outcome& outcome;
  const View& view;
  const ArmOutcome& arm;

  const Assessment& assessment() const { return *arm.assessment; }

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
  Field control(const std::string& key, std::vector<Choice> choices, Value chosen) const;

  /// With several treatments, it starts with the choice between them.
  Section section(std::string title) const;

  std::vector<Choice> model_choices() const;
};

Axis share_axis();
std::string percent_in_words(double percent);

/// The Qini or the uplift curve.
struct CurveKind {
  std::string id;
  std::string title;
  Curve Ranking::* curve;
  std::vector<double> Assessment::* perfect;
  std::string among;  ///< whose extra outcomes it counts
};

extern const CurveKind qini_kind;
extern const CurveKind uplift_kind;

/// With the line of random choice, and a band round the recommended model or round each of one or two.
Figure curve_figure(const Scene& scene, const CurveKind& kind, std::span<const Ranking* const> rankings,
                    bool with_perfect);

/// The recommended ranking at the cut-off in force.
struct Verdict {
  explicit Verdict(const Scene& scene);

  Economics economics;
  Decision decision;
  Plan plan;
};

Section decision_section(const Scene& scene, const Verdict& verdict);
Section experiment_section(const Scene& scene);
Section models_section(const Scene& scene);
Section deciles_section(const Scene& scene);
Section segments_section(const Scene& scene);
Section drivers_section(const Scene& scene);
Section best_arm_section(const Scene& scene);

/// Plans side by side, each after its name.
Listing plans_listing(const Scene& scene, std::span<const std::pair<std::string, Plan>> plans);
Action scores_action();

Names caveats_of(const Scene& scene);
Names method_of(const Scene& scene);

}  // namespace assay::uplift
