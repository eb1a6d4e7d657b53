#pragma once

#include "core/base/random.h"
#include "core/base/schema.h"

namespace assay::forecast {

/// A step is a period that is numbered, and not dated.
enum class Grain { Hour, Day, Week, Month, Quarter, Year, Step };
enum class Combine { Sum, Average };
enum class Gaps { Zero, Unknown };
enum class LastPeriod { Complete, Unfinished };

/// Whatever is unset is found from the table.
struct Settings {
  std::string time;
  std::string value;
  Names series;
  std::optional<int> horizon;
  std::optional<Grain> grain;
  Names known;
  std::optional<Combine> combine;
  std::optional<Gaps> gaps;
  std::optional<LastPeriod> last_period;
  std::optional<int> season;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

}  // namespace assay::forecast
