#pragma once

#include "core/analysis/findings.h"
#include "core/selection/outcome.h"
#include "core/selection/settings.h"
#include "core/selection/view.h"

namespace assay::selection {

/// What became of a feature, as the reader is told. Each has one ink.
enum class Standing { Kept, StandIn, NotKept };

inline constexpr Ink kept_ink = 0;
inline constexpr Ink stand_in_ink = 1;
inline constexpr Ink first_free_ink = 2;

/// An outcome as the view has it: what every section is made from.
class ViewModel {
 public:
  ViewModel(const Outcome& shown, View asked);

  const Outcome& outcome;
  View view;
  Settings settings;
  const Verification* verification;  ///< null without a target
  std::size_t size;                  ///< of the main selection, in features or components
  std::span<const Feature> kept;
  std::optional<Feature> clicked;
  Feature picked;  ///< whose stand-ins are listed: the clicked one, or else a kept one

  Field control(std::string_view key, Value in_force) const;

  /// The name of the clicked feature, or nothing.
  std::string clicked_name() const { return clicked ? outcome.name(*clicked) : ""; }

  bool is_kept(Feature feature) const { return kept_marks_[feature]; }
  bool is_size_recommended() const { return size == verification->main().recommended; }
  Standing standing(Feature feature) const;

  /// Null where there is nothing to say.
  const Ruling* ruling(Feature feature) const { return rulings_[feature]; }

  bool has_verdict(Feature feature, Verdict wanted) const {
    return ruling(feature) && ruling(feature)->verdict == wanted;
  }

  /// The kept feature that says nearly the same as one that is not kept.
  std::optional<Feature> kept_in_place_of(Feature feature) const;

  /// The folds that chose, in place of a kept feature, one that says nearly the same.
  std::size_t times_replaced(Feature feature) const;

  /// A few words, such as "says the same as tenure".
  std::string verdict(Feature feature) const;

  /// What the error is, for an axis or a heading.
  std::string error_title() const;

 private:
  std::string reason_for_keeping(Feature feature) const;

  std::vector<const Ruling*> rulings_;
  std::vector<bool> kept_marks_;
};

LegendEntry legend_entry(Standing standing);

/// "column", or "component".
std::string unit_of(Method method);

/// "all 19 columns".
std::string all_in_words(const Outcome& outcome);

/// The names of the recommended features, or what there is in their place.
std::string choice_in_words(const ViewModel& view_model, const Selection& selection);

}  // namespace assay::selection
