#pragma once

#include <optional>
#include <vector>

#include "core/uplift/decisions/terms.h"
#include "core/uplift/judging/curves.h"

namespace assay::uplift {

/// For each treatment, each person's predicted effect.
using Effects = std::vector<std::vector<double>>;

/// People in the order in which to treat them.
struct Priority {
  Order order;                     ///< ties are in a random order, so that a cut favours no part of the table
  std::vector<std::uint8_t> arms;  ///< by person: the index of their treatment
  std::size_t paying = 0;          ///< so many at the top are predicted to gain more than they cost
};

/// With `only_arm`, by its effects. Otherwise each person takes the treatment whose gain most exceeds its cost, where
/// money is made just so dear that the budget of `terms` suffices (Sverdrup and others 2023).
Priority prioritise(const Effects& effects, const Terms& terms, std::optional<std::size_t> only_arm,
                    const Progress& progress = {});

}  // namespace assay::uplift
