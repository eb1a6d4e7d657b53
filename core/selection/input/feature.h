#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/values.h"

namespace assay::selection {

/// A place among the candidate columns.
using Feature = std::uint32_t;
using Features = std::vector<Feature>;

inline constexpr Feature no_feature = ~Feature{0};

Features all_features(std::size_t count);

/// The first `most` of them, or all if there are fewer.
Features leading(Features features, std::size_t most);

/// Those of `scores` that are above zero, highest first. Equals keep their order.
Features ranked(std::span<const double> scores);

/// The places of those of `names` that are among `candidates`, each once.
Features places_of(const Names& names, const Names& candidates);
Names names_of(std::span<const Feature> features, const Names& candidates);

}  // namespace assay::selection
