#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "core/base/progress.h"

namespace assay::uplift {

struct Terms {
  double value = 1;           ///< of an outcome
  std::vector<double> costs;  ///< of each treatment, for one person
  double budget_per_person = std::numeric_limits<double>::infinity();
};

/// Fills in one person's predicted effect for each treatment.
using EffectReader = std::function<void(std::size_t person, std::span<double> effects)>;

/// For each person, the index of the treatment whose predicted gain most exceeds its cost, or the index past the last
/// if none pays. While that costs more than the budget, whoever loses least for the money saved moves to a cheaper
/// treatment or to none.
std::vector<std::uint8_t> choose_arms(const Terms& terms, std::size_t people, const EffectReader& read_effects,
                                      const Progress& progress = {});

}  // namespace assay::uplift
