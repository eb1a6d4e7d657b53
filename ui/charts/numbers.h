#pragma once

#include "core/analysis/findings.h"

namespace assay::ui {

/// Every number that the figure plots, in full precision. A heat map gives the part that is on show.
Listing numbers_of(const Figure& figure, const FigureLook& look);

}  // namespace assay::ui
