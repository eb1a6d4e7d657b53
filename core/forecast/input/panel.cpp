#include "core/forecast/input/panel.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/names.h"
#include "core/forecast/input/known.h"
#include "core/study/groups.h"

namespace assay::forecast {
namespace {

constexpr std::size_t furthest_horizon = 2'000;

/// The rows that have a time, placed by series and period.
struct Placed {
  std::vector<Code> series_of_row;
  Rows period_of_row;
  std::vector<double> amounts;
  std::vector<Rows> by_series;
  std::size_t first = 0;  ///< the periods of the past
  std::size_t end = 0;
};

/// One series' rows, added up by period.
struct Cells {
  std::size_t first = 0;
  std::vector<double> sums;
  std::vector<std::uint32_t> counts;  ///< of the rows with an amount
  std::vector<std::uint8_t> has_row;
  std::vector<std::uint8_t> differs;  ///< those amounts are not all one
};

std::vector<double> amounts_of(const Table& table, const std::string& value) {
  constexpr double largest = 1e100;
  if (value.empty()) return std::vector<double>(table.rows(), 1);
  const Column& column = table.column(value, "value");
  if (column.type() != ColumnType::Number) refuse_setting("value", "{} does not hold numbers.", in_quotes(value));
  if (std::ranges::any_of(column.numbers(), [](double number) { return std::abs(number) > largest; })) {
    refuse_setting("value", "{} has numbers too large to forecast. Rescale it.", in_quotes(value));
  }
  return {column.numbers().begin(), column.numbers().end()};
}

/// Whether the times stop, or start, further inside that period than they do in nearly all the others.
bool is_cut_short(const Timetable& timetable, std::span<const double> distinct, bool at_end) {
  if (!timetable.pools_times) return false;
  std::vector<double> margins;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    const std::size_t period = timetable.period_of(distinct[i]);
    const double start = timetable.starts[period];
    const double end = timetable.ends[period];
    const bool is_outermost =
        at_end ? i + 1 == distinct.size() || distinct[i + 1] >= end : i == 0 || distinct[i - 1] < start;
    if (is_outermost) margins.push_back((at_end ? end - distinct[i] : distinct[i] - start) / (end - start));
  }
  if (margins.size() < 4) return false;
  if (!at_end) std::ranges::reverse(margins);
  const double own = margins.back();
  margins.pop_back();
  std::ranges::sort(margins);
  return own > quantile_of_sorted(margins, 0.95) + 0.02;
}

Placed place_rows(const Table& table, const Settings& settings, const Times& times, Timetable& timetable,
                  Reading& reading, Names& notes) {
  Placed placed{.period_of_row = Rows(table.rows()), .amounts = amounts_of(table, settings.value)};
  std::vector<Column> keys;
  for (const std::string& name : settings.series) {
    if (name == settings.time || name == settings.value)
      refuse_setting("series", "{} already has another role.", in_quotes(name));
    keys.push_back(table.column(name, "series"));
  }
  placed.series_of_row = keys.empty() ? std::vector<Code>(table.rows()) : study::groups_alike_in(keys);
  placed.by_series.resize(study::count_groups(placed.series_of_row));

  std::vector<double> past = times.of_row;
  for (Row row = 0; row < table.rows(); ++row) {
    if (is_blank(placed.amounts[row])) past[row] = blank;
  }
  past = distinct_times(std::move(past));
  if (past.empty()) refuse_setting("value", "No row has both a time and a value.");
  timetable = make_timetable(distinct_times(times.of_row), times.are_dates, settings.grain, furthest_horizon);
  for (Row row = 0; row < table.rows(); ++row) {
    if (is_blank(times.of_row[row])) continue;
    placed.period_of_row[row] = static_cast<Row>(timetable.period_of(times.of_row[row]));
    placed.by_series[static_cast<std::size_t>(placed.series_of_row[row])].push_back(row);
  }
  placed.first = timetable.period_of(past.front());
  placed.end = timetable.period_of(past.back()) + 1;
  if (reading.combine == Combine::Sum && is_cut_short(timetable, past, false)) {
    notes.push_back(fmt::format("The first {}, {}, was left out: the rows start in the middle of it.",
                                timetable.calendar.period_word(), timetable.calendar.period_name(placed.first++)));
  }
  reading.drops_last =
      settings.last_period ? settings.last_period == LastPeriod::Unfinished : is_cut_short(timetable, past, true);
  return placed;
}

/// From its first amount to the end of the past. Empty if it has no amount.
Cells cells_of(const Placed& placed, const Rows& rows) {
  Cells cells{.first = placed.end};
  for (const Row row : rows) {
    const std::size_t period = placed.period_of_row[row];
    if (!is_blank(placed.amounts[row]) && period >= placed.first) cells.first = std::min(cells.first, period);
  }
  const std::size_t length = placed.end - cells.first;
  cells = {cells.first, std::vector<double>(length), std::vector<std::uint32_t>(length),
           std::vector<std::uint8_t>(length), std::vector<std::uint8_t>(length)};
  for (const Row row : rows) {
    if (placed.period_of_row[row] < cells.first || placed.period_of_row[row] >= placed.end) continue;
    const std::size_t at = placed.period_of_row[row] - cells.first;
    const double amount = placed.amounts[row];
    cells.has_row[at] = 1;
    if (is_blank(amount)) continue;
    cells.differs[at] |= cells.sums[at] != amount * cells.counts[at];
    cells.sums[at] += amount;
    ++cells.counts[at];
  }
  return cells;
}

/// Settles whether the rows are transactions, and what a period without one means.
void judge_cells(std::span<const Cells> all, const Settings& settings, Reading& reading) {
  std::size_t filled = 0;
  std::size_t pooled = 0;
  std::size_t zeros = 0;
  std::size_t holes = 0;
  std::size_t holes_near_zero = 0;
  for (const Cells& cells : all) {
    std::vector<double> amounts;
    std::size_t inner = 0;
    for (std::size_t at = 0, empty = 0; at < cells.sums.size(); ++at) {
      empty += !cells.has_row[at];
      if (cells.counts[at] == 0) continue;
      inner = empty;
      amounts.push_back(cells.sums[at]);
      pooled += cells.counts[at] > 1;
      zeros += cells.sums[at] == 0;
    }
    filled += amounts.size();
    holes += inner;
    if (inner == 0) continue;
    std::ranges::sort(amounts);
    const double least = quantile_of_sorted(amounts, 0.05);
    const bool is_mostly_empty = 2 * inner > amounts.size();
    if (least > 0 && (least <= 2 || least <= quantile_of_sorted(amounts, 0.5) / 4 || is_mostly_empty))
      holes_near_zero += inner;
  }
  reading.pools_rows = reading.pools_rows || 10 * pooled >= filled || settings.value.empty();
  // A table that never says zero, although its amounts come down to nearly that, leaves its zeros out.
  const bool omits_zeros =
      reading.pools_rows ? holes == 0 || 2 * holes_near_zero > holes : zeros == 0 && 2 * holes_near_zero > holes;
  reading.gaps = settings.gaps.value_or(reading.combine == Combine::Sum && omits_zeros ? Gaps::Zero : Gaps::Unknown);
  reading.empty_periods = holes;
}

std::vector<double> values_of(const Cells& cells, const Reading& reading) {
  std::vector<double> values;
  for (std::size_t at = 0; at < cells.sums.size(); ++at) {
    const bool is_copy = !reading.pools_rows && !cells.differs[at];
    if (cells.counts[at] > 0) {
      values.push_back(reading.combine == Combine::Average || is_copy ? cells.sums[at] / cells.counts[at]
                                                                      : cells.sums[at]);
    } else {
      values.push_back(reading.gaps == Gaps::Zero && !cells.has_row[at] ? 0 : blank);
    }
  }
  return values;
}

/// A series that lacks only its last few values, in a table that has other gaps too, goes on. Any other has ended.
void settle_ends(Panel& panel, std::span<const Cells> cells) {
  constexpr std::size_t longest_lag = 3;
  std::vector<std::size_t> lags;
  for (const History& history : panel.series) {
    lags.push_back(static_cast<std::size_t>(std::find_if_not(history.values.rbegin(), history.values.rend(), is_blank) -
                                            history.values.rbegin()));
  }
  const auto share_lagging = [&](std::size_t lag) {
    return static_cast<double>(std::ranges::count(lags, lag)) / static_cast<double>(lags.size());
  };
  const bool is_gappy = panel.reading.empty_periods > 0 && share_lagging(0) >= 0.5;
  for (std::size_t i = 0; i < lags.size(); ++i) {
    std::vector<double>& values = panel.series[i].values;
    const bool goes_on = lags[i] <= longest_lag && (is_gappy || (lags[i] > 0 && cells[i].has_row.back()));
    if (!goes_on) values.resize(values.size() - lags[i]);
  }
}

std::size_t usual_horizon(const Calendar& calendar, std::size_t length) {
  std::size_t periods = std::max<std::size_t>(calendar.season(), 4);
  if (calendar.grain == Grain::Day) periods = 4 * calendar.season();
  if (calendar.grain == Grain::Week) periods = std::max<std::size_t>(calendar.season() / 4, 4);
  return std::clamp<std::size_t>(length / 2, 1, periods);
}

/// Its mean in each period. A period without one gets the usual value: the series' own, or else the table's.
std::vector<double> known_by_period(const Column& input, double table_usual, const Placed& placed, const Rows& rows,
                                    std::size_t first, std::size_t end) {
  std::vector<double> sums(end - first);
  std::vector<double> counts(sums.size());
  std::vector<double> seen;
  for (const Row row : rows) {
    const std::size_t period = placed.period_of_row[row];
    if (period < first || period >= end || input.is_blank_at(row)) continue;
    sums[period - first] += input.numbers()[row];
    ++counts[period - first];
    seen.push_back(input.numbers()[row]);
  }
  std::ranges::sort(seen);
  const double usual = seen.empty() ? table_usual : seen[seen.size() / 2];
  for (std::size_t at = 0; at < sums.size(); ++at) sums[at] = counts[at] > 0 ? sums[at] / counts[at] : usual;
  return sums;
}

void add_known(const Table& table, const Settings& settings, const Placed& placed, Panel& panel) {
  Rows future;
  std::size_t planned = 0;
  for (const Rows& rows : placed.by_series) {
    for (const Row row : rows) {
      if (placed.period_of_row[row] < placed.end) continue;
      future.push_back(row);
      planned = std::max(planned, placed.period_of_row[row] + 1 - placed.end);
    }
  }
  panel.horizon =
      planned > 0 ? std::min(planned, furthest_horizon) : usual_horizon(panel.calendar, placed.end - placed.first);
  panel.follows_plan = planned > 0 && planned < furthest_horizon && !settings.horizon;
  if (settings.horizon) panel.horizon = static_cast<std::size_t>(*settings.horizon);
  for (const Column& input : known_inputs(table, settings, future, placed.series_of_row)) {
    const auto filled = std::ranges::find_if_not(input.numbers(), is_blank);
    if (filled == input.numbers().end()) continue;
    panel.reading.known.push_back(input.name());
    panel.reading.unplanned = static_cast<std::uint32_t>(panel.horizon - std::min(planned, panel.horizon));
    parallel_for(panel.series.size(), [&](std::size_t i) {
      History& history = panel.series[i];
      history.known.push_back(
          known_by_period(input, *filled, placed, placed.by_series[i], history.first, placed.end + panel.horizon));
    });
  }
}

Combine usual_combination(const std::string& value) {
  const bool is_level =
      evaluate::has_word(value,
                         "price rate temperature temp percent pct ratio share level balance index average avg "
                         "mean median inventory headcount population subscribers humidity pressure score");
  return is_level ? Combine::Average : Combine::Sum;
}

}  // namespace

void Panel::drop_last_period() {
  for (History& history : series) {
    if (history.end() == end && !history.values.empty()) history.values.pop_back();
  }
  reading.drops_last = true;
  std::erase_if(series, [](const History& history) { return history.values.empty(); });
  const std::size_t old_end = end;
  end = series.empty() ? 0 : std::ranges::max_element(series, {}, &History::end)->end();
  if (follows_plan) horizon += old_end - end;
  // The dropped period is now the first ahead, and its rows give its inputs.
  reading.unplanned -= std::min(reading.unplanned, static_cast<std::uint32_t>(old_end - end));
}

Panel read_panel(const Table& table, const Settings& settings, Names& notes) {
  constexpr double most_cells = 2e8;
  Panel panel{.reading = {.time = settings.time,
                          .value = settings.value,
                          .series = settings.series,
                          .combine = settings.combine.value_or(usual_combination(settings.value))}};
  if (settings.value == settings.time) refuse_setting("value", "The date and the value must be different columns.");
  const Times times = read_times(table.column(settings.time, "time"), notes);
  Timetable timetable;
  const Placed placed = place_rows(table, settings, times, timetable, panel.reading, notes);
  if (static_cast<double>(placed.by_series.size()) * static_cast<double>(placed.end - placed.first) > most_cells) {
    refuse_setting("series", "{} over {} are too many. Choose fewer columns, or a longer period.",
                   counted(placed.by_series.size(), "series", "series"), counted(placed.end - placed.first, "period"));
  }
  panel.calendar = std::move(timetable.calendar);
  panel.end = placed.end;
  panel.reading.pools_rows = timetable.pools_times;
  std::vector<Cells> cells(placed.by_series.size());
  parallel_for(cells.size(), [&](std::size_t i) { cells[i] = cells_of(placed, placed.by_series[i]); });
  judge_cells(cells, settings, panel.reading);

  std::size_t copies = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    History& history = panel.series.emplace_back(
        History{.first = static_cast<std::uint32_t>(cells[i].first), .values = values_of(cells[i], panel.reading)});
    if (history.values.empty()) continue;
    for (const std::string& name : settings.series)
      history.key.push_back(table.column(name).text(placed.by_series[i][0]));
    for (std::size_t at = 0; at < history.values.size(); ++at)
      copies += cells[i].counts[at] > 1 && !cells[i].differs[at];
  }
  if (copies > 0 && !panel.reading.pools_rows) {
    notes.push_back(
        fmt::format("In {}, a row came twice with the same value, and counts once.", counted(copies, "period")));
  }
  settle_ends(panel, cells);
  add_known(table, settings, placed, panel);
  if (const std::size_t empty =
          std::erase_if(panel.series, [](const History& history) { return history.values.empty(); })) {
    notes.push_back(fmt::format("Left out: {} without any value.", counted(empty, "series", "series")));
  }
  panel.calendar.times.resize(placed.end + panel.horizon);
  if (panel.reading.drops_last) panel.drop_last_period();
  if (panel.end < placed.first + 3)
    refuse_setting("grain", "A forecast needs at least three whole periods of history.");
  return panel;
}

std::vector<double> without_gaps(std::span<const double> values, std::size_t season) {
  std::vector<double> filled(values.begin(), values.end());
  for (std::size_t at = 1; at < filled.size(); ++at) {
    if (is_blank(filled[at])) filled[at] = filled[at - (at >= season ? season : 1)];
  }
  return filled;
}

}  // namespace assay::forecast
