#include "core/survival/input/spells.h"

#include <algorithm>
#include <chrono>
#include <sstream>

#include "core/base/refusal.h"
#include "core/base/round_step.h"
#include "core/base/wording.h"
#include "core/evaluate/names.h"
#include "core/survival/input/events.h"

namespace assay::survival {
namespace {

constexpr double day_seconds = 86'400;

struct UnitDescription {
  Unit unit;
  const char* word;
  const char* signs;  ///< words in the name of a column
  double seconds;
  std::vector<double> round_spans;
};

const std::vector<UnitDescription>& unit_descriptions() {
  static const std::vector<UnitDescription> all = {
      {Unit::Hours, "hour", "hour hours hrs hourly", 3'600, {}},
      {Unit::Days, "day", "day days daily", day_seconds, {1, 7, 14, 30, 90, 180, 365, 730, 1'825, 3'650}},
      {Unit::Weeks, "week", "week weeks weekly", 7 * day_seconds, {1, 2, 4, 8, 13, 26, 52, 104}},
      {Unit::Months, "month", "month months monthly mrr", 365.25 * day_seconds / 12, {1, 3, 6, 12, 24, 36, 60, 120}},
      {Unit::Years, "year", "year years yrs yearly annual", 365.25 * day_seconds, {}},
      {Unit::Stages, "stage", "stage stages step module lesson", blank, {}},
      {Unit::Unnamed, "period", "", blank, {}}};
  return all;
}

const UnitDescription& describe(Unit unit) { return item_with(unit_descriptions(), unit, &UnitDescription::unit); }

Unit unit_named_in(std::string_view name) {
  for (const UnitDescription& each : unit_descriptions()) {
    if (evaluate::has_word(name, each.signs)) return each.unit;
  }
  return Unit::Unnamed;
}

/// Stages are often written as "Week 3".
std::vector<double> durations_in(const Column& column) {
  if (column.type() == ColumnType::Number) return {column.numbers().begin(), column.numbers().end()};
  if (!column.is_category()) {
    refuse_setting("duration", "{} holds dates. Choose it as the start or the end, and leave the duration empty.",
                   in_quotes(column.name()));
  }
  std::vector<double> by_level;
  for (const std::string& level : column.levels()) {
    std::istringstream text(std::string(std::ranges::find_if(level, is_digit), level.end()));
    std::string rest;
    text >> by_level.emplace_back();
    const bool has_number = !text.fail();
    std::getline(text, rest);
    if (!has_number || has_digit(rest) || letter_runs_of(level).size() > 1) {
      refuse_setting("duration", "{} holds text, such as {}, but a duration is a number. Number the stages in order.",
                     in_quotes(column.name()), in_quotes(level));
    }
  }
  std::vector<double> durations;
  for (const Code code : column.codes()) {
    durations.push_back(code == blank_code ? blank : by_level[static_cast<std::size_t>(code)]);
  }
  return durations;
}

std::span<const double> dates_in(const Table& table, const std::string& name, const std::string& key) {
  const Column& column = table.column(name, key);
  if (column.type() != ColumnType::DateTime) refuse_setting(key, "{} does not hold dates.", in_quotes(name));
  return column.numbers();
}

double typed_day(const std::string& text) {
  using namespace std::chrono;
  int y = 0;
  unsigned m = 0;
  unsigned d = 0;
  char dash = 0;
  std::istringstream(text) >> y >> dash >> m >> dash >> d;
  const year_month_day date{year(y), month(m), day(d)};
  if (!date.ok() || y < 1'000) refuse_setting("until", "{} is not a date like 2025-06-30.", in_quotes(text));
  return day_seconds * static_cast<double>(sys_days(date).time_since_epoch().count());
}

/// Databases write a far date, such as 9999-12-31, for an end that has not come.
double latest_real_date(std::span<const double> starts, std::span<const double> ends) {
  constexpr double year_2099 = 4'070'908'800;
  double latest = blank;
  for (const std::span<const double> dates : {starts, ends}) {
    for (const double date : dates) {
      if (date < year_2099) latest = std::fmax(latest, date);
    }
  }
  return latest;
}

Unit unit_for_span(double longest_seconds) {
  const double days = longest_seconds / day_seconds;
  if (days <= 4) return Unit::Hours;
  if (days <= 200) return Unit::Days;
  return days <= 15 * 365 ? Unit::Months : Unit::Years;
}

/// Also censors the rows whose end is blank or still to come.
std::vector<double> durations_between(const Table& table, const Settings& settings, Reading& reading,
                                      std::vector<Status>& statuses) {
  const std::span<const double> starts = dates_in(table, settings.start, "start");
  const std::span<const double> ends = dates_in(table, settings.end, "end");
  reading.until = settings.until.empty() ? latest_real_date(starts, ends) : typed_day(settings.until);
  std::vector<double> durations;
  double longest = 0;
  for (std::size_t row = 0; row < starts.size(); ++row) {
    const bool has_ended = ends[row] <= reading.until;
    const bool lacks_its_date = !settings.event.empty() && statuses[row] == Status::Gone && is_blank(ends[row]);
    if (!has_ended) statuses[row] = lacks_its_date ? Status::Unknown : Status::StillThere;
    durations.push_back((has_ended ? ends[row] : reading.until) - starts[row]);
    longest = std::fmax(longest, durations.back());
  }
  if (is_blank(describe(reading.unit).seconds)) reading.unit = unit_for_span(longest);
  for (double& duration : durations) duration /= describe(reading.unit).seconds;
  return durations;
}

}  // namespace

std::size_t Spells::events() const { return static_cast<std::size_t>(std::ranges::count(gone, 1)); }

void Spells::add(const Spells& from, std::size_t index) {
  rows.push_back(from.rows[index]);
  durations.push_back(from.durations[index]);
  gone.push_back(from.gone[index]);
}

Spells Spells::among(std::span<const Row> wanted) const {
  Spells kept;
  for (std::size_t i = 0; i < size(); ++i) {
    if (std::ranges::binary_search(wanted, rows[i])) kept.add(*this, i);
  }
  return kept;
}

Spells Spells::still_there() const {
  Spells kept;
  for (std::size_t i = 0; i < size(); ++i) {
    if (!gone[i]) kept.add(*this, i);
  }
  return kept;
}

Spells Spells::sample(std::size_t most) const {
  if (size() <= most) return *this;
  Random random(default_seed);
  Spells kept;
  for (std::size_t i = 0; i < size(); ++i) {
    if (random.below(size() - i) < most - kept.size()) kept.add(*this, i);
  }
  return kept;
}

Observed read_spells(const Table& table, const Settings& settings, Names& notes) {
  const bool is_dated = settings.duration.empty();
  if (is_dated && (settings.start.empty() || settings.end.empty())) {
    refuse_setting("duration", "Choose a duration and an event, or else a start date and an end date.");
  }
  const std::string event = settings.event.empty() && !is_dated ? settings.end : settings.event;
  if (!is_dated && event.empty()) {
    refuse_setting("event", "Choose the column that says which rows have gone, and which are still there.");
  }
  if (!settings.start.empty()) dates_in(table, settings.start, "start");
  Events events = event.empty() ? Events{.statuses = std::vector(table.rows(), Status::Gone)}
                                : read_events(table.column(event, "event"), settings.happened);
  Reading reading{settings.duration,     event,        settings.start, settings.end, events.gone_values,
                  events.staying_values, settings.unit};
  const std::vector<double> durations = is_dated ? durations_between(table, settings, reading, events.statuses)
                                                 : durations_in(table.column(settings.duration, "duration"));
  if (reading.unit == Unit::Unnamed) reading.unit = unit_named_in(settings.duration);
  reading.value_unit = unit_named_in(settings.value);
  if (is_blank(value_periods(reading))) reading.value_unit = reading.unit;

  Spells spells;
  std::size_t negative = 0;
  for (Row row = 0; row < table.rows(); ++row) {
    negative += durations[row] < 0;
    if (durations[row] >= 0 && events.statuses[row] != Status::Unknown) spells.rows.push_back(row);
  }
  std::ranges::stable_sort(spells.rows, {}, [&](Row row) { return durations[row]; });
  for (const Row row : spells.rows) {
    spells.durations.push_back(durations[row]);
    spells.gone.push_back(events.statuses[row] == Status::Gone);
  }
  if (2 * negative > table.rows()) {
    refuse_setting(is_dated ? "end" : "duration", "Most rows end before they start. Check which column is which.");
  }
  if (negative > 0) {
    notes.push_back(fmt::format("{} set aside.", counted(negative, "row that ends before it starts was",
                                                         "rows that end before they start were")));
  }
  if (const std::size_t unknown = table.rows() - spells.size() - negative; unknown > 0) {
    notes.push_back(fmt::format("{} without a time or a status {} set aside.", counted(unknown, "row"),
                                unknown == 1 ? "was" : "were"));
  }
  if (spells.events() == 0) {
    refuse_setting(event.empty() ? "end" : "event", "The event has happened in no row, so nothing says when it does.");
  }
  if (spells.durations.back() == 0) refuse_setting("duration", "Every row has a duration of zero.");
  return {std::move(spells), std::move(reading)};
}

double value_periods(const Reading& reading) {
  return reading.value_unit == reading.unit ? 1 : describe(reading.unit).seconds / describe(reading.value_unit).seconds;
}

std::string unit_word(Unit unit) { return describe(unit).word; }

std::string span_in_words(const Reading& reading, double span) {
  const std::string number = span < 100 ? fmt::format("{:.4g}", span) : in_words(span, NumberStyle::Count);
  const std::string_view plural = number == "1" ? "" : "s";
  if (reading.unit == Unit::Unnamed) return fmt::format("{} unit{} of {}", number, plural, in_quotes(reading.duration));
  return fmt::format("{} {}{}", number, unit_word(reading.unit), plural);
}

double usual_horizon(const Spells& spells, Unit unit) {
  double typical = quantile_of_sorted(spells.durations, 0.6);
  if (typical == 0) typical = spells.durations.back();
  const std::vector<double>& spans = describe(unit).round_spans;
  const auto beyond = std::ranges::upper_bound(spans, typical);
  return beyond == spans.begin() ? round_step(typical / 2.5 * (1 + 1e-6)) : *(beyond - 1);
}

}  // namespace assay::survival
