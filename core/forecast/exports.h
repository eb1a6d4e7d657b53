#pragma once

#include "core/forecast/findings/view_model.h"

namespace assay::forecast {

inline const std::string forecasts_export = "forecasts";
inline const std::string totals_export = "totals";

std::vector<Field> export_fields();
Action export_action(const std::string& what);
Table export_table(const std::string& what, const ViewModel& view_model);

}  // namespace assay::forecast
