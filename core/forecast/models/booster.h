#pragma once

#include "core/base/progress.h"
#include "core/forecast/models/projection.h"

namespace assay::forecast {

/// The projections of every series from one origin, which lies `back` periods before the end of each.
struct Origin {
  std::size_t back = 0;
  std::vector<Projection> projections;
};

/// One boosted model across all series, which predicts each horizon directly (after Wen and others 2017). It learns
/// from what came before the earliest of `origins`, and sets `boosted` in them all. False if that was too little.
bool boost_origins(std::span<const History> series, const Context& context, std::span<Origin> origins, int seed,
                   const Progress& progress);

}  // namespace assay::forecast
