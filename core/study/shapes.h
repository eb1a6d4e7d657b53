#pragma once

#include <optional>
#include <string>

#include "core/analysis/findings.h"
#include "core/table/table.h"

/// Two shapes of table on which a plain prediction misleads: times to an event, and series.
namespace assay::study {

/// A duration and an event, or a start and an end.
struct DurationRoles {
  std::string duration;
  std::string event;
  std::string start;
  std::string end;
};

/// Fills the roles that `given` leaves empty, as far as the table suggests them.
DurationRoles guess_duration_roles(const Table& table, DurationRoles given);

struct SeriesRoles {
  std::string time;
  std::string value;
  Names series;  ///< with the time, these tell the rows apart
};

SeriesRoles guess_series_roles(const Table& table, SeriesRoles given);

/// Why another analysis suits this target better, with the button that starts it. Reads only the first rows.
std::optional<Premise> better_analysis(const Table& table, const std::string& target);

}  // namespace assay::study
