#pragma once

#include <string>
#include <string_view>

#include "core/analysis/figure.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

/// The figures whose bars lead to rows.
namespace assay::uplift {

inline constexpr std::string_view deciles_id = "deciles";
inline constexpr std::string_view found_segments_id = "segments";
inline constexpr std::string_view driver_profile_id = "driver-profile";
inline std::string named_segment_id(const std::string& column) { return "segment:" + column; }

/// For the treatment on show: its rows and the control's.
RowPlaces places_in(const std::string& figure_id, const Outcome& outcome, const Table& table, const View& view);

}  // namespace assay::uplift
