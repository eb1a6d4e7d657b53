#include "core/forecast/input/panel.h"
#include "tests/core/forecast/simulated.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

using forecast::Grain;

forecast::Panel panel_of(const Table& table, const Values& settings = series_roles()) {
  Names notes;
  return forecast::read_panel(table, forecast::settings_schema().read(settings), notes);
}

forecast::Panel panel_at(int periods, const std::function<double(int)>& time) {
  return panel_of(series_table(1, periods, time, [](int, int period) { return 100 + period; }));
}

std::string next_time(const forecast::Panel& panel) {
  return in_words(panel.calendar.times[panel.end], NumberStyle::Date);
}

}  // namespace

TEST_CASE("the frequency and the seasons come from the dates, and the future is written like the past") {
  const auto month_ends = panel_at(13, [](int month) { return nth_month(month + 1) - day_seconds; });
  CHECK(month_ends.calendar.season() == 12);
  CHECK(next_time(month_ends) == "2025-02-28");
  const auto quarters = panel_at(9, [](int quarter) { return nth_month(3 * quarter + 1); });
  CHECK(quarters.calendar.season() == 4);
  CHECK(next_time(quarters) == "2026-05-01");
  const auto sundays = panel_at(30, [](int week) { return nth_day(7 * week + 6); });
  CHECK(sundays.calendar.grain == Grain::Week);
  CHECK(next_time(sundays) == "2024-08-04");
  CHECK(panel_at(30, [](int i) { return nth_day(14 * i); }).calendar.period_word() == "fortnight");
  CHECK(panel_at(8, [](int year) { return nth_month(12 * year); }).calendar.season() == 1);

  const auto working_days = panel_at(40, [](int i) { return nth_day(7 * (i / 5) + i % 5); });
  CHECK(working_days.calendar.season() == 5);
  CHECK(working_days.reading.empty_periods == 0);
  CHECK(next_time(working_days) == "2024-02-26");
  const auto opening_hours = panel_at(300, [](int i) { return nth_day(i / 10) + (8 + i % 10) * 3'600; });
  CHECK(opening_hours.calendar.cycles == std::vector<std::uint32_t>{10, 70});
}

TEST_CASE("periods written as text or packed numbers are dates") {
  Names notes;
  const auto first = [&](const Column& column) {
    return in_words(forecast::read_times(column, notes).of_row[0], NumberStyle::Date);
  };
  CHECK(first(Column::of_texts("t", {"2024 Q3"})) == "2024-07-01");
  CHECK(first(Column::of_texts("t", {"Q2-2021"})) == "2021-04-01");
  CHECK(first(Column::of_texts("t", {"March 2020"})) == "2020-03-01");
  CHECK(first(Column::of_texts("t", {"2020-W01"})) == "2019-12-30");
  CHECK(first(Column::of_numbers("t", {202'311})) == "2023-11-01");
  CHECK_FALSE(forecast::read_times(Column::of_numbers("t", {2'023}), notes).are_dates);
  CHECK(refusal_of([&] { first(Column::of_texts("t", {"soon"})); }).setting() == "time");
}

TEST_CASE("transactions are added up, without the months that they only partly cover") {
  // From 11 January to 9 August, two a day.
  const Table table = series_table(
      1, 2 * 212, [](int i) { return nth_day(10 + i / 2) + 30'011 + 9'001 * (i % 2); }, [](int, int) { return 5; });
  CHECK(panel_of(table).calendar.grain == Grain::Day);
  const auto months = panel_of(table, series_roles({{"grain", "month"}}));
  CHECK(months.series[0].values == std::vector<double>{290, 310, 300, 310, 300, 310});
  CHECK(next_time(months) == "2024-08-01");
  CHECK(panel_of(table, {{"time", "when"}, {"grain", "month"}}).series[0].values[0] == 58);
  CHECK(panel_of(table, series_roles({{"grain", "month"}, {"last-period", "complete"}})).series[0].values.back() == 90);
}

TEST_CASE("a missing row is a zero among small counts, and unknown among large amounts") {
  const auto gappy = [](double size) {
    return series_table(2, 40, nth_day,
                        [=](int site, int day) { return site == 1 && day % 4 == 3 ? blank : size + day % 3; });
  };
  const auto counts = panel_of(gappy(1));
  CHECK(counts.series[1].values[3] == 0);
  const auto amounts = panel_of(gappy(500));
  CHECK(is_blank(amounts.series[1].values[3]));
  CHECK(amounts.series[1].end() == amounts.end);
  CHECK(panel_of(gappy(500), series_roles({{"gaps", "zero"}})).series[1].values[3] == 0);
}

TEST_CASE("a mistyped year is set aside, and a period finer than the dates is refused") {
  const auto panel = panel_at(60, [](int day) { return day == 30 ? nth_day(-9'000) : nth_day(day); });
  CHECK(panel.series[0].values.size() == 60);
  const Table monthly = series_table(1, 24, nth_month, [](int, int) { return 3; });
  CHECK(refusal_of([&] { panel_of(monthly, series_roles({{"grain", "day"}})); }).setting() == "grain");
}

TEST_CASE("three months are not periods of four weeks") {
  CHECK(panel_at(3, [](int month) { return nth_month(month - 48); }).calendar.grain == Grain::Month);
  CHECK(panel_at(3, [](int i) { return nth_day(28 * i + 10); }).calendar.grain == Grain::Week);
}

TEST_CASE("the forecast reaches the last planned row, though an unfinished period is dropped") {
  std::vector<double> dates;
  std::vector<double> loads;
  for (int day = 0; day < 35; ++day) {
    dates.push_back(nth_day(day));
    loads.push_back(day < 30 ? 100.0 + day : blank);
  }
  const Table table({Column::of_times("when", dates), Column::of_numbers("load", loads)});
  const auto panel = panel_of(table, {{"time", "when"}, {"value", "load"}, {"last-period", "unfinished"}});
  CHECK(panel.end == 29);
  CHECK(panel.horizon == 6);
}

TEST_CASE("a dropped period counts among those whose inputs are known") {
  std::vector<double> dates;
  std::vector<double> prices;
  std::vector<double> loads;
  for (int day = 0; day < 35; ++day) {
    dates.push_back(nth_day(day));
    prices.push_back(5 + day % 3);
    loads.push_back(day < 30 ? 100.0 + day : blank);
  }
  const Table table(
      {Column::of_times("when", dates), Column::of_numbers("price", prices), Column::of_numbers("load", loads)});
  const auto panel =
      panel_of(table, {{"time", "when"}, {"value", "load"}, {"last-period", "unfinished"}, {"horizon", 10.0}});
  CHECK(panel.reading.unplanned == 4);  // days 29 to 38 are forecast, and 34 is the last with a row
}

}  // namespace assay::test
