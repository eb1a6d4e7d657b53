#pragma once

#include "ui/charts/marks/series_marks.h"
#include "ui/charts/painting/hit.h"

namespace assay::ui {

/// The point nearest to `place`, with the other series' values at the same x.
Hit hit_series(const PlotAxes& axes, const SeriesList& series, QPointF place);

}  // namespace assay::ui
