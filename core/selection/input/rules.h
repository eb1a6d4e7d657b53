#pragma once

#include "core/selection/input/feature.h"
#include "core/selection/settings.h"

namespace assay::selection {

/// What the user asks of every method.
struct Rules {
  std::size_t limit = 0;  ///< never below the number of pins
  Features pins;
  Features bars;  ///< left out by the user
  Features known;
  Features swapped_out;
  Features swapped_in;  ///< no more than are swapped out
  Criterion criterion = Criterion::Bic;

  /// Whether the user had any say in which features are kept.
  bool are_steered() const { return !pins.empty() || !bars.empty() || !known.empty() || !swapped_in.empty(); }

  /// Those of so many features that are not barred.
  Features allowed(std::size_t count) const;
};

/// Refuses choices of columns that cannot all be honoured.
void check_choices(const Settings& settings, const Names& features);

/// For a search of so many rows. Named columns that are not among the features are passed over.
Rules make_rules(const Settings& settings, const Names& features, std::size_t rows);

}  // namespace assay::selection
