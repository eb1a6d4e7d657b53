#pragma once

#include <string>
#include <string_view>

#include "core/table/column.h"

namespace date {
class time_zone;  // NOLINT(readability-identifier-naming): the library names it
}

namespace assay {

/// A place's clock through the years, from the system's database.
class TimeZone {
 public:
  /// Refuses a name that the database lacks. Letter case does not matter, and a space may stand for an underscore.
  explicit TimeZone(std::string_view name);

  std::string name() const;

  /// At an instant, in seconds since 1970.
  UtcOffset offset_at(double instant) const;

  /// When the clock showed `local_time`. Where it skipped that time or showed it twice, the offset before the change.
  UtcOffset offset_showing(double local_time) const;

 private:
  const date::time_zone* zone_;
};

/// UTC, and then names such as America/Los_Angeles in alphabetical order.
Names time_zone_names();

/// The import option "time-zone" is a list of COLUMN=ZONE. This gives a column's zone, or nothing.
std::string zone_chosen_for(const std::string& column, const Names& choices);

/// An empty zone withdraws the choice.
Names with_zone_choice(Names choices, const std::string& column, const std::string& zone);

/// Refuses a choice of another form, or with an unknown zone.
void check_zone_choices(const Names& choices);

}  // namespace assay
