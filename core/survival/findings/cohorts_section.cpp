#include <algorithm>
#include <chrono>
#include <map>

#include "core/base/round_step.h"
#include "core/survival/findings/sections.h"

namespace assay::survival {
namespace {

/// Months since the year zero.
int month_number(double seconds) {
  using namespace std::chrono;
  const year_month_day date(sys_days(days(static_cast<int>(std::floor(seconds / 86'400)))));
  return 12 * static_cast<int>(date.year()) + static_cast<int>(static_cast<unsigned>(date.month())) - 1;
}

std::string cohort_name(int first_month, int months) {
  const int year = first_month / 12;
  if (months == 1) return fmt::format("{}-{:02}", year, first_month % 12 + 1);
  if (months == 3) return fmt::format("{} Q{}", year, first_month % 12 / 3 + 1);
  return months == 12 ? std::to_string(year) : fmt::format("{} to {}", year, year + months / 12 - 1);
}

/// In order of time, by weeks, months, quarters, years or decades, whichever first gives a table that can be read.
std::vector<std::pair<std::string, Spells>> cohorts_of(const Spells& spells, const Column& starts) {
  constexpr int most_cohorts = 24;
  constexpr double week = 7 * 86'400;
  constexpr double first_monday = 4 * 86'400;
  double first = blank;
  double last = blank;
  for (const Row row : spells.rows) {
    first = std::fmin(first, starts.local_time(row));
    last = std::fmax(last, starts.local_time(row));
  }
  if (is_blank(first)) return {};
  const bool by_week = last - first < 16 * week;
  int months = 120;
  for (const int each : {60, 12, 3, 1}) {
    if (month_number(last) / each - month_number(first) / each < most_cohorts) months = each;
  }
  std::map<int, Spells> by_number;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const double start = starts.local_time(spells.rows[i]);
    if (is_blank(start)) continue;
    by_number[by_week ? static_cast<int>(std::floor((start - first_monday) / week)) : month_number(start) / months].add(
        spells, i);
  }
  std::vector<std::pair<std::string, Spells>> cohorts;
  for (auto& [number, members] : by_number) {
    cohorts.emplace_back(
        by_week ? in_words(first_monday + number * week, NumberStyle::Date) : cohort_name(number * months, months),
        std::move(members));
  }
  return cohorts;
}

}  // namespace

Section cohorts_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const double longest = outcome.spells.durations.back();
  const bool counts_quarters = outcome.reading.unit == Unit::Months && longest > 12;
  const double step = counts_quarters ? 3 * round_step(longest / 48) : round_step(longest / 12);
  HeatMap map{.value = staying_axis(), .row_title = "Started", .column_title = view_model.time_axis().title};
  Listing listing{
      .title = "Retention table", .headings = {{"Started"}, {"Rows", NumberStyle::Count}}, .size_column = 1};
  std::vector<double> times;
  for (double count = 1; count * step <= longest; ++count) {
    times.push_back(count * step);
    map.column_names.push_back(fmt::format("{:g}", times.back()));
    listing.headings.push_back({"After " + map.column_names.back(), NumberStyle::Percent});
  }
  for (const auto& [name, spells] : cohorts_of(outcome.spells, view_model.table.column(outcome.reading.start))) {
    const KaplanMeier curve(spells);
    map.row_names.push_back(name);
    listing.rows.push_back({name, static_cast<double>(spells.size())});
    for (const double time : times) {
      const double staying = curve.estimate(time).value;
      map.values.push_back(static_cast<float>(staying));
      listing.rows.back().emplace_back(staying);
    }
  }
  return {.title = "Cohorts",
          .figures = {{.id = "cohorts",
                       .title = "Retention by starting cohort",
                       .how_to_read =
                           "Each line is the rows that started together. Read down a column to see whether newer "
                           "cohorts stay longer. A cell is empty until its cohort is that old.",
                       .plot = std::move(map),
                       .width = FigureWidth::Full}},
          .listings = {std::move(listing)}};
}

}  // namespace assay::survival
