#include "core/prepare/expressions/date_functions.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <ranges>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/prepare/expressions/date_format.h"
#include "core/prepare/expressions/engine.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

constexpr double day_length = reading::seconds_in_day;

double whole_milliseconds(double seconds) { return std::round(1000 * seconds); }
double day_number(const Moment& moment) { return std::floor(moment.clock / day_length); }

bool is_in_calendar(double clock) {
  return clock >= reading::midnight(1, 1, 1) && clock < reading::midnight(9999, 12, 31) + day_length;
}

/// Reads and moves times by SQLite's own rules, on a connection in which its functions are not replaced.
class SqliteCalendar {
 public:
  /// Seconds since 1970, or a blank. `time` is text or a number.
  template <class Time>
  double seconds_at(const Time& time, std::optional<std::string_view> modifier = {}) {
    sqlite::Statement& query = modifier ? modified_ : plain_;
    query.bind(0, time);
    if (modifier) query.bind(1, *modifier);
    query.step();
    const double day = query.storage(0) == sqlite::Storage::Null ? blank : query.real(0);
    query.reset();
    return whole_milliseconds((day - julian_day_of_1970) * day_length) / 1000;
  }

  /// The argument `first`, changed by the modifiers that follow it.
  std::optional<Moment> modified(const Arguments& given, std::size_t first) {
    std::optional<Moment> moment = given.is_text_at(first) ? iso_moment(given.text(first)) : std::nullopt;
    std::size_t next = first + 1;
    if (!moment) {
      // Only the first modifier can say what a number counts.
      const bool has_unit = next < given.size() && is_unit(given.text(next));
      const auto unit = has_unit ? std::optional(given.text(next++)) : std::nullopt;
      if (!given.is_text_at(first)) {
        moment = Moment{seconds_at(given.number(first), unit)};
      } else if (has_digit(given.text(first))) {  // and so is not 'now'
        moment = Moment{seconds_at(given.text(first), unit)};
      }
    }
    for (; moment && next < given.size(); ++next) moment = moved(*moment, given.text(next));
    return moment && is_in_calendar(moment->clock) ? moment : std::nullopt;
  }

  Moment moved(const Moment& moment, std::string_view modifier) {
    const std::string lower = ascii_lower(modifier);
    if (lower == "utc") return {moment.instant(), UtcOffset{0}};
    if (lower == "localtime" || lower == "auto") return moment;
    return {seconds_at(julian_day_of_1970 + moment.clock / day_length, lower), moment.offset};
  }

  static bool is_unit(std::string_view modifier) {
    return is_one_of(ascii_lower(modifier), {"unixepoch", "julianday", "auto"});
  }

 private:
  sqlite::Database database_{":memory:", sqlite::Access::ReadOnly};
  sqlite::Statement plain_ = database_.prepare("SELECT julianday(?)");
  sqlite::Statement modified_ = database_.prepare("SELECT julianday(?, ?)");
};

/// As in a spreadsheet, month 13 is next January, and day 0 the last of the month before.
double midnight_of_parts(double year, double month, double day) {
  const double months = 12 * std::trunc(year) + std::trunc(month) - 1;
  if (!(months >= 12 && months <= 12 * 10'000)) return blank;
  const auto count = static_cast<int>(months);
  const std::chrono::sys_days first = std::chrono::year(count / 12) / (count % 12 + 1) / 1;
  return (static_cast<double>(first.time_since_epoch().count()) + std::trunc(day) - 1) * day_length;
}

double month_end(const Moment& moment, double months_later) {
  const std::tm date = calendar_fields(moment);
  return midnight_of_parts(date.tm_year + 1900, date.tm_mon + 2 + std::trunc(months_later), 0);
}

double same_day_later(const Moment& moment, double months) {
  const double day = month_end(moment, std::trunc(months) - 1) + calendar_fields(moment).tm_mday * day_length;
  return std::min(day, month_end(moment, months));
}

/// Negative if the end comes first.
double whole_periods(const Moment& start, const Moment& end, std::string_view unit) {
  if (day_number(end) < day_number(start)) return -whole_periods(end, start, unit);
  const std::string letter = ascii_lower(unit);
  if (letter == "d") return day_number(end) - day_number(start);
  if (letter != "m" && letter != "y") refuse_expression("{} is not a unit. Use 'Y', 'M' or 'D'.", in_quotes(unit));
  const std::tm from = calendar_fields(start);
  const std::tm to = calendar_fields(end);
  const int months = 12 * (to.tm_year - from.tm_year) + to.tm_mon - from.tm_mon - (to.tm_mday < from.tm_mday ? 1 : 0);
  return letter == "m" ? months : months / 12;
}

double weekday_number(const Moment& moment, double type) {
  const int since_sunday = calendar_fields(moment).tm_wday;
  if (type == 1) return since_sunday + 1;
  if (type != 2 && type != 3) refuse_expression("The type of a weekday is 1 (from Sunday), 2 (from Monday) or 3.");
  return (since_sunday + 6) % 7 + (type == 2 ? 1 : 0);
}

Cell date_cell(const Moment& moment) { return is_in_calendar(moment.clock) ? moment_text(moment) : Cell(); }

/// A date, or a time of day such as time() gives.
std::optional<Moment> moment_in(std::string_view text) {
  if (const auto moment = iso_moment(text)) return moment;
  return text.find(':') == 2 ? iso_moment(fmt::format("2000-01-01 {}", text)) : std::nullopt;
}

using DateBody = std::function<Cell(const Moment&, const Arguments&)>;

/// Blank unless the first argument is a date.
void define_on_date(Engine& engine, const char* name, std::size_t fewest, DateBody body) {
  engine.define(name, fewest, [body = std::move(body)](const Arguments& given) {
    const auto moment = moment_in(given.text(0));
    return moment ? body(*moment, given) : Cell();
  });
}

void define_sqlite_dates(Engine& engine) {
  const auto calendar = std::make_shared<SqliteCalendar>();
  const auto define = [&](const char* name, std::size_t first, DateBody body) {
    engine.define(name, first + 1, [calendar, first, body = std::move(body)](const Arguments& given) {
      const auto moment = calendar->modified(given, first);
      return moment ? body(*moment, given) : Cell();
    });
  };
  define("date", 0, [](const Moment& at, const Arguments&) { return formatted(at, "%F"); });
  define("time", 0, [](const Moment& at, const Arguments&) { return formatted(at, "%T"); });
  define("datetime", 0, [](const Moment& at, const Arguments&) { return formatted(at, "%F %T") + offset_text(at); });
  define("strftime", 1, [](const Moment& at, const Arguments& given) { return formatted(at, given.text(0)); });
  define("unixepoch", 0, [](const Moment& at, const Arguments&) { return number_cell(std::floor(at.instant())); });
  define("julianday", 0, [](const Moment& at, const Arguments&) {
    return (whole_milliseconds(at.instant()) + 1000 * day_length * julian_day_of_1970) / (1000 * day_length);
  });
}

void define_spreadsheet_dates(Engine& engine) {
  const auto define_part = [&](const char* name, int (*part)(const std::tm&)) {
    define_on_date(engine, name, 1,
                   [part](const Moment& at, const Arguments&) { return std::int64_t{part(calendar_fields(at))}; });
  };
  define_part("year", [](const std::tm& at) { return at.tm_year + 1900; });
  define_part("quarter", [](const std::tm& at) { return at.tm_mon / 3 + 1; });
  define_part("month", [](const std::tm& at) { return at.tm_mon + 1; });
  define_part("day", [](const std::tm& at) { return at.tm_mday; });
  define_part("hour", [](const std::tm& at) { return at.tm_hour; });
  define_part("minute", [](const std::tm& at) { return at.tm_min; });
  define_part("second", [](const std::tm& at) { return at.tm_sec; });
  define_on_date(engine, "isoweeknum", 1,
                 [](const Moment& at, const Arguments&) { return std::int64_t{std::stoi(formatted(at, "%V"))}; });
  define_on_date(engine, "weekday", 1, [](const Moment& at, const Arguments& given) {
    return number_cell(weekday_number(at, given.number_or(1, 1)));
  });
  define_on_date(engine, "days", 2, [](const Moment& end, const Arguments& given) {
    const auto start = iso_moment(given.text(1));
    return start ? number_cell(whole_periods(*start, end, "d")) : Cell();
  });
  define_on_date(engine, "datedif", 3, [](const Moment& start, const Arguments& given) {
    const auto end = iso_moment(given.text(1));
    return end ? number_cell(whole_periods(start, *end, given.text(2))) : Cell();
  });
  define_on_date(engine, "edate", 2, [](const Moment& at, const Arguments& given) {
    return date_cell({same_day_later(at, given.number(1))});
  });
  define_on_date(engine, "eomonth", 1, [](const Moment& at, const Arguments& given) {
    return date_cell({month_end(at, given.number_or(1, 0))});
  });
  engine.define("date_from_parts", 3, [](const Arguments& given) {
    return date_cell({midnight_of_parts(given.number(0), given.number(1), given.number(2))});
  });
}

/// What the translation writes for comparing, subtracting and moving dates.
void define_date_operators(Engine& engine) {
  define_on_date(engine, "clock_of", 1,
                 [](const Moment& at, const Arguments&) { return whole_milliseconds(at.clock); });
  define_on_date(engine, "instant_of", 1,
                 [](const Moment& at, const Arguments&) { return whole_milliseconds(at.instant()); });
  engine.define("days_from", 2, [](const Arguments& given) {
    return number_cell((given.number(1) - given.number(0)) / (1000 * day_length));
  });
  define_on_date(engine, "add_days", 2, [](const Moment& at, const Arguments& given) {
    return date_cell({at.clock + given.number(1) * day_length, at.offset});
  });
  define_on_date(engine, "without_offset", 1, [](const Moment& at, const Arguments& given) {
    return at.offset ? moment_text({at.clock}) : std::string(given.text(0));
  });
  const auto extreme = [](double direction) {
    return [direction](const Arguments& given) {
      const auto rank = [&](std::size_t i) {
        return direction * iso_moment(given.text(i)).value_or(Moment()).instant();
      };
      return std::string(given.text(std::ranges::max(std::views::iota(std::size_t{0}, given.size()), {}, rank)));
    };
  };
  engine.define("earliest", 1, extreme(-1));
  engine.define("latest", 1, extreme(1));
}

}  // namespace

void define_date_functions(Engine& engine) {
  define_sqlite_dates(engine);
  define_spreadsheet_dates(engine);
  define_date_operators(engine);
}

bool is_date_modifier(std::string_view modifier) {
  return SqliteCalendar::is_unit(modifier) || !is_blank(SqliteCalendar().moved({}, modifier).clock);
}

}  // namespace assay::expressions
