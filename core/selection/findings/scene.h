#pragma once

#include "core/analysis/findings.h"
#include "core/selection/settings.h"
#include "core/selection/view.h"

namespace assay::selection {

/// What became of a feature, as the reader is told. Each has one ink.
enum class Standing { KeptLarge, Kept, Pinned, NotNeeded, Dropped, NearCopy, Barred, Untried };

/// An outcome as the view has it: what every section is made from.
class Scene {
 public:
  Scene(const Outcome& shown, const View& view);

  const Outcome& outcome;
  Settings settings;
  const Verification* verification;  ///< null without a target
  std::size_t size = 0;              ///< of the main selection, in features or components
  std::span<const Feature> kept;
  Feature picked = 0;
  bool picked_by_reader = false;
  bool focus = false;

  bool is_kept(Feature feature) const { return standing(feature) <= Standing::Pinned; }
  bool is_size_recommended() const { return size == verification->main().recommended; }
  Standing standing(Feature feature) const;
  double contribution(Feature feature) const { return rulings_[feature] ? rulings_[feature]->contribution : blank; }

  /// The folds that chose, in place of a kept feature, one that says nearly the same.
  std::size_t times_replaced(Feature feature) const;

  /// A few words, such as "near copy of tenure".
  std::string verdict(Feature feature) const;

  /// "log loss" or "RMSE" for a sentence, and with its unit for a title.
  std::string error_name() const;
  std::string error_title() const;

 private:
  std::vector<const Ruling*> rulings_;
  std::vector<bool> kept_marks_;
};

LegendEntry legend_entry(Standing standing);

/// "0.012 (0.004 to 0.020) lower than `other`", or that the difference is within chance.
std::string compared(const Estimate& excess, std::string_view other);

/// "feature", or "component".
std::string unit_of(Method method);

/// The names of the recommended features, or what there is in their place.
std::string choice_in_words(const Scene& scene, const Selection& selection);

/// The main method has the first ink, and the others follow in their usual order.
Ink ink_of(Method method, Method main);

/// The error at each size, with its band.
Series error_series(const Selection& selection, std::string name, Ink ink);

/// A dashed line at the error of all features, as far as `size`.
Series everything_series(const Scene& scene, std::size_t size);

}  // namespace assay::selection
