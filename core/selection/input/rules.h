#pragma once

#include "core/selection/input/feature.h"
#include "core/selection/settings.h"

namespace assay::selection {

/// What the user asks of every method.
struct Rules {
  std::size_t limit = 0;  ///< never below the number of pins
  Features pins;
  Features bars;
  Criterion criterion = Criterion::Bic;

  /// Those of so many features that are not barred.
  Features allowed(std::size_t count) const;
};

/// Refuses pins and bars that cannot all be honoured.
void check_pins_and_bars(const Settings& settings, const Names& features);

/// For a search of so many rows. Pins and bars that are not among the features are passed over.
Rules make_rules(const Settings& settings, const Names& features, std::size_t rows);

}  // namespace assay::selection
