#pragma once

#include "core/analysis/figure.h"

namespace assay::ui {

/// Like ==, but a blank equals a blank in the plots that are slow to draw again.
bool same_figure(const Figure& a, const Figure& b);

}  // namespace assay::ui
