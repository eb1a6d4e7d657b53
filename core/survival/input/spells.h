#pragma once

#include <cstdint>
#include <vector>

#include "core/survival/settings.h"
#include "core/table/table.h"

namespace assay::survival {

/// How long rows were watched, shortest first, and whether the event ended that. The others are censored.
struct Spells {
  Rows rows;
  std::vector<double> durations;
  std::vector<std::uint8_t> gone;

  std::size_t size() const { return rows.size(); }
  std::size_t events() const;
  void add(const Spells& from, std::size_t index);

  /// Those whose rows of the table are among `wanted`, which is in ascending order.
  Spells among(std::span<const Row> wanted) const;

  Spells still_there() const;

  /// At most so many, drawn at random.
  Spells sample(std::size_t most) const;
};

/// The columns that the spells were read from, and how.
struct Reading {
  std::string duration;
  std::string event;
  std::string start;
  std::string end;
  Names gone_values;
  Names staying_values;
  Unit unit = Unit::Unnamed;
  Unit value_unit = Unit::Unnamed;  ///< the time that the value per period is for
  double until = blank;             ///< with an end date: when those without one were last known to be there
};

struct Observed {
  Spells spells;
  Reading reading;
};

/// Notes the rows that it sets aside, and refuses if the event never happens.
Observed read_spells(const Table& table, const Settings& settings, Names& notes);

/// How many of the value's periods make one unit of the durations.
double value_periods(const Reading& reading);

/// "month", or "period" for a unit without a name.
std::string unit_word(Unit unit);

/// "12 months", or "12 units of “tenure”".
std::string span_in_words(const Reading& reading, double span);

/// A round time that two in five of the rows have been watched for.
double usual_horizon(const Spells& spells, Unit unit);

}  // namespace assay::survival
