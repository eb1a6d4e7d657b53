#include "core/forecast/storage.h"

#include <algorithm>

#include "core/forecast/stored_schema.h"

namespace assay::forecast {
namespace {

using stored::require;

void validate(const Calendar& calendar) {
  constexpr double furthest_time = 1e15;
  constexpr std::uint32_t longest_cycle = 1'000;
  const std::vector<double>& times = calendar.times;
  require(times.size() >= 2 && std::ranges::adjacent_find(times, std::greater_equal()) == times.end() &&
              std::ranges::all_of(times,
                                  [&](double time) { return !calendar.has_dates || std::abs(time) < furthest_time; }),
          "calendar");
  require(std::ranges::all_of(calendar.cycles,
                              [](std::uint32_t length) { return length >= 2 && length <= longest_cycle; }) &&
              (!calendar.has_year || (calendar.has_dates && !calendar.cycles.empty())),
          "seasons");
}

void validate(const Outlook& outlook, const Outcome& outcome) {
  require(!outlook.past.empty() && !is_blank(outlook.past[0]) && outlook.end() <= outcome.end &&
              outlook.tested_from + outlook.tested.size() <= outcome.end,
          "past of a series");
  for (const std::vector<double>* ahead :
       {&outlook.median, &outlook.mean, &outlook.likely.low, &outlook.likely.high, &outlook.wide.low,
        &outlook.wide.high, &outlook.total.low, &outlook.total.high}) {
    require(ahead->size() == outcome.horizon, "length of a forecast");
  }
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

Outcome decode_outcome(const Json& json) {
  Outcome outcome = stored::decode<Outcome>(json);
  validate(outcome.calendar);
  require(outcome.horizon > 0 && std::size_t{outcome.end} + outcome.horizon <= outcome.calendar.times.size() &&
              !outcome.series.empty(),
          "horizon");
  for (const Outlook& outlook : outcome.series) {
    validate(outlook, outcome);
    require(outlook.key.size() == outcome.reading.series.size(), "name of a series");
  }
  for (const Outlook& outlook : outcome.totals) validate(outlook, outcome);
  for (const Surprise& surprise : outcome.surprises) {
    require(surprise.series < outcome.series.size() && surprise.period >= outcome.series[surprise.series].first &&
                surprise.period < outcome.series[surprise.series].end(),
            "surprising value");
  }
  require(
      outcome.known_effects.size() == outcome.reading.known.size() &&
          (!outcome.accuracy || outcome.accuracy->misses_ahead.size() == outcome.accuracy->naive_misses_ahead.size()),
      "measures of a forecast");
  return outcome;
}

}  // namespace assay::forecast
