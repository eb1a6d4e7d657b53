#pragma once

#include "core/forecast/findings/view_model.h"

namespace assay::forecast {

Section forecast_section(const ViewModel& view_model);
Section totals_section(const ViewModel& view_model);
Section pattern_section(const ViewModel& view_model);

/// Needs a surprising value.
Section surprises_section(const ViewModel& view_model);

/// Needs an accuracy.
Section backtests_section(const ViewModel& view_model);

}  // namespace assay::forecast
