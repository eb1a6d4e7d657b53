#include "core/project/linked/log_query.h"

#include <numeric>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/clock.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/read_journeys.h"
#include "core/attribution/input/words.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/prepare/pushdown/scope.h"
#include "core/project/linked/journeys.h"

namespace assay::linked {

LogQuery::LogQuery(const LinkedTable& there, const Table& held, const attribution::Settings& settings)
    : there_(there), sql_(there.sql()), settings_(settings), user_(there.column(settings.user).sql) {
  read_time(held);
  read_conversions();
  read_channels();
  find_order_id(held);
  if (settings_.value.empty()) return;
  attribution::Amounts::of_numbers(held, settings_.value, "value", attribution::Negatives::AreRefunds);  // refuses text
  value_ = fmt::format("coalesce({}, 0)", there_.column(settings_.value).sql);
  refunds_ += fmt::format(" OR {} < 0", value_);
}

Column LogQuery::values_in(const std::string& name, const std::string& role) const {
  const server::SqlValue cell = there_.column(name);
  const Table values =
      there_.select({{name, cell}}, fmt::format("{} GROUP BY {} ORDER BY {} NULLS FIRST LIMIT {}", there_.from(),
                                                cell.sql, sql_.sortable(cell), pushdown::most_distinct_values + 1));
  if (values.rows() > pushdown::most_distinct_values)
    throw NeedsRows(fmt::format("the column of {} has so many values", role));
  return values.columns().front();
}

void LogQuery::read_time(const Table& held) {
  const Column& column = held.column(settings_.time, "time");
  Names notes;
  const attribution::Clock clock(column, notes);
  // As far as duplicates.cpp looks, to tell duplicates from repeat purchases.
  constexpr double four_minutes = 240;
  twins_within_ = std::max({four_minutes, 3 * clock.tick(), settings_.duplicate_seconds.value_or(0)});
  time_ = sql_.plain(there_.column(settings_.time));
  if (column.type() == ColumnType::DateTime) return;
  const auto numbers = column.numbers();
  const auto row = static_cast<std::size_t>(std::ranges::find_if(numbers, [](double number) { return number > 0; }) -
                                            numbers.begin());
  for (const double unit : {1.0, 1e-3, 1e-6, 1e-9, attribution::seconds_a_day}) {
    if (row == numbers.size() || clock[row] != numbers[row] * unit) continue;
    time_ = fmt::format("({} * {})", time_, sql_.number(unit));
    return;
  }
  throw NeedsRows("the times are not dates, or counts of seconds or days");
}

void LogQuery::read_conversions() {
  const std::string& name = settings_.converted;
  const server::SqlValue cell = there_.column(name);
  if (settings_.conversion_events.empty() && attribution::names_an_order(name))
    throw NeedsRows("an order id marks the conversions");
  const bool is_by_number = settings_.conversion_events.empty() && cell.type == ColumnType::Number;
  if (is_by_number && (name == settings_.value || attribution::names_a_value(name))) {
    converts_ = cell.sql + " > 0";
    refunds_ = cell.sql + " < 0";
    return;
  }
  const Column values = values_in(name, "conversions");
  if (is_by_number && !attribution::is_flag(values)) throw NeedsRows("a row can hold several conversions");
  Names notes;
  const attribution::Amounts amounts = attribution::read_conversions(
      Table({values}), name, "converted", settings_.conversion_events, attribution::Negatives::AreRefunds, notes);
  Names events;
  Names converting;
  Names refunding;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (amounts[row] > 0) {
      events.push_back(values.text(row));
      converting.push_back(sql_.cell(values, row));
    } else if (attribution::means_refund(values.text(row))) {
      refunding.push_back(sql_.cell(values, row));
    }
  }
  if (!is_by_number) settings_.conversion_events = events;
  converts_ = pushdown::is_among(cell.sql, converting);
  refunds_ = pushdown::is_among(cell.sql, refunding);
}

void LogQuery::read_channels() {
  const Column values = values_in(settings_.channel, "channels");
  const std::string cell = there_.column(settings_.channel).sql;
  const bool holds_events = settings_.channel == settings_.converted;
  channel_ = fmt::format("CASE WHEN {} THEN NULL", holds_events ? converts_ : cell + " IS NULL");
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::string name(attribution::bare_name(values.text(row)));
    if (name.empty() || (holds_events && contains(settings_.conversion_events, values.text(row)))) continue;
    if (!contains(channels_, name)) channels_.push_back(name);
    channel_ += fmt::format(" WHEN {} = {} THEN {}", cell, sql_.cell(values, row),
                            std::ranges::find(channels_, name) - channels_.begin());
  }
  if (channels_.empty()) throw NeedsRows("no row names a channel");
  channel_ += " END";
}

void LogQuery::find_order_id(const Table& held) {
  if (!settings_.order_id.empty()) return;
  try {
    settings_.order_id =
        attribution::read_journeys(held, settings_, there_.progress().silent()).cleaning.duplicates.order_column;
  } catch (const Refusal&) {
    // The held rows may have no conversion, and then only a column's name can tell.
    const Names names = held.names();
    if (const auto named = std::ranges::find_if(names, attribution::names_an_order); named != names.end())
      settings_.order_id = *named;
  }
}

bool LogQuery::may_have_robots() const {
  const Table sizes = there_.select(
      {{"rows", {"n"}}, {"users", {"count(*)"}}},
      fmt::format("FROM (SELECT count(*) AS n {0} WHERE {1} IS NOT NULL GROUP BY {1}) s GROUP BY n ORDER BY n",
                  there_.from(), user_));
  const auto rows = sizes.column("rows").numbers();
  const auto users = sizes.column("users").numbers();
  // The rule of robots.cpp, without its allowance for loyal customers.
  double below = std::floor(0.9 * (std::accumulate(users.begin(), users.end(), 0.0) - 1));
  double limit = 200;
  double rows_above = 0;
  for (std::size_t i = 0; i < rows.size(); below -= users[i++]) {
    if (below >= 0) limit = std::max(limit, 50 * rows[i]);
    if (rows[i] > limit) rows_above += rows[i] * users[i];
  }
  return rows_above > 0 && rows_above >= std::floor(there_.link().rows / 50);
}

std::string LogQuery::users_to_clean() const {
  const std::string order = settings_.order_id.empty() ? "" : there_.column(settings_.order_id).sql;
  const std::string shares_order =
      order.empty() ? "" : fmt::format(" OR count({0}) OVER (PARTITION BY {1}, {0}) > 1", order, user_);
  return fmt::format(
      "SELECT who FROM (SELECT {0} AS who, ({2} OR {1} - lag({1}) OVER (PARTITION BY {0} ORDER BY {1}) <= {3}{4}) AS "
      "is_odd "
      "{5} WHERE {0} IS NOT NULL AND ({6} OR {2})) s WHERE is_odd",
      user_, time_, refunds_, sql_.number(twins_within_), shares_order, there_.from(), converts_);
}

Table LogQuery::rows_to_clean() const {
  const std::string rest = fmt::format("{} WHERE {} IN ({})", there_.from(), user_, users_to_clean());
  // In the order of the server's own journeys, where times are equal.
  return there_.select(values_of(there_.link()),
                       fmt::format("{} ORDER BY {}, {}, {}, {}", rest, user_, time_, channel_, sql_.to_number(value_)));
}

Table LogQuery::paths(bool without_rows_to_clean) const {
  const auto seconds = [&](double days) { return sql_.number(days * attribution::seconds_a_day); };
  std::string events = fmt::format(
      "SELECT {0} AS who, {1} AS seen, {2} AS channel, CASE WHEN {3} THEN 1 ELSE 0 END AS won, CASE WHEN {3} THEN {4} "
      "ELSE 0 END AS worth {5}",
      user_, time_, channel_, converts_, value_, there_.from());
  if (without_rows_to_clean)
    events += fmt::format(" WHERE NOT EXISTS (SELECT 1 FROM ({}) odd WHERE odd.who = {})", users_to_clean(), user_);

  // A row without a user or a time is a journey of no touches. All such conversions together make one line.
  const std::string in_order = "OVER (PARTITION BY who ORDER BY seen, won, channel)";
  const std::string starts =
      fmt::format("lag(won) {} = 1", in_order) +
      (settings_.gap ? fmt::format(" OR seen - lag(seen) {} > {}", in_order, seconds(*settings_.gap)) : "");
  const std::string placed = fmt::format(
      "SELECT e.*, row_number() {0} AS place, CASE WHEN {1} THEN 1 ELSE 0 END AS starts FROM ({2}) e "
      "WHERE won = 1 OR (channel IS NOT NULL AND who IS NOT NULL AND seen IS NOT NULL)",
      in_order, starts, events);
  std::string numbered = fmt::format(
      "SELECT p.*, CASE WHEN who IS NULL OR seen IS NULL THEN -1 ELSE sum(starts) OVER (PARTITION BY who ORDER BY "
      "place) END AS journey "
      "FROM ({}) p",
      placed);
  std::string is_touch = "channel IS NOT NULL AND journey >= 0";
  if (settings_.lookback) {
    numbered = fmt::format("SELECT n.*, max(seen) OVER (PARTITION BY who, journey) AS ends FROM ({}) n", numbered);
    is_touch += " AND ends - seen <= " + seconds(*settings_.lookback);
  }
  const std::string journeys = fmt::format(
      "SELECT {}(array_agg(channel ORDER BY place) FILTER (WHERE {}), ',') AS steps, sum(won) AS won, sum(worth) AS "
      "worth "
      "FROM ({}) n GROUP BY who, journey",
      sql_.dialect() == server::Dialect::Trino ? "array_join" : "array_to_string", is_touch, numbered);
  return there_.select({{"path", {"steps", ColumnType::Category}},
                        {"conversions", {"sum(won)"}},
                        {"nulls", {"sum(CASE WHEN won = 0 THEN 1 ELSE 0 END)"}},
                        {"value", {"sum(worth)"}}},
                       fmt::format("FROM ({}) j GROUP BY steps", journeys));
}

}  // namespace assay::linked
