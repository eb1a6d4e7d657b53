#include "core/forecast/findings/view_model.h"

#include <algorithm>

#include "core/analysis/series.h"
#include "core/analysis/view.h"

namespace assay::forecast {
namespace {

const Outlook& outlook_named(const Outcome& outcome, const std::string& name) {
  for (const std::vector<Outlook>* list : {&outcome.totals, &outcome.series}) {
    if (const auto found = std::ranges::find(*list, name, &Outlook::name); found != list->end()) return *found;
  }
  return outcome.totals.empty() ? outcome.series[0] : outcome.totals[0];
}

}  // namespace

ViewModel::ViewModel(const Outcome& whole, const View& view)
    : outcome(whole),
      shown(outlook_named(whole, view.shown)),
      periods(view.periods ? std::min<std::size_t>(static_cast<std::size_t>(*view.periods), whole.horizon)
                           : whole.horizon) {}

std::vector<const Outlook*> ViewModel::outlooks() const {
  std::vector<const Outlook*> all;
  for (const Outlook& outlook : outcome.totals) all.push_back(&outlook);
  for (const Outlook& outlook : outcome.series) all.push_back(&outlook);
  return all;
}

std::size_t ViewModel::periods_back() const {
  const std::size_t season = outcome.calendar.season();
  return (periods + season - 1) / season * season;
}

double ViewModel::earlier(const Outlook& outlook) const {
  const std::size_t back = periods_back();
  if (back > outlook.past.size()) return blank;
  return mean(std::span(outlook.past).last(back).first(periods)) *
         (outcome.adds_up() ? static_cast<double>(periods) : 1);
}

std::string ViewModel::naive_words() const {
  const Calendar& calendar = outcome.calendar;
  const std::string period = calendar.period_word();
  // No backtest of a history this short had a whole season to repeat.
  const bool is_short = std::ranges::all_of(
      outcome.series, [&](const Outlook& outlook) { return outlook.past.size() <= calendar.season(); });
  if (calendar.season() == 1 || is_short) return "the last " + period;
  const bool is_yearly =
      calendar.has_dates &&
      std::abs(static_cast<double>(calendar.season()) * (calendar.times[1] - calendar.times[0]) / year_seconds - 1) <
          0.1;
  if (is_yearly) return fmt::format("the same {} last year", period);
  if (calendar.has_year && (calendar.grain == Grain::Day || calendar.cycles.size() > 1))
    return fmt::format("the same {} last week", period);
  return fmt::format("the value of {} before", span(calendar.season()));
}

std::string ViewModel::subject() const {
  const std::string value = outcome.reading.value.empty() ? "Rows" : outcome.reading.value;
  return outcome.series.size() > 1 ? fmt::format("{}: {}", value, shown.name) : value;
}

Axis ViewModel::time_axis() const {
  return {.title = outcome.reading.time, .style = outcome.calendar.has_dates ? NumberStyle::Date : NumberStyle::Plain};
}

Axis ViewModel::value_axis() const {
  return {.title = fmt::format("{} per {}", outcome.reading.value.empty() ? "Rows" : outcome.reading.value,
                               outcome.calendar.period_word())};
}

Series ViewModel::past_series(const Outlook& outlook, std::size_t most) const {
  Series series{.name = "Past", .ink = past_ink};
  for (std::size_t at = outlook.past.size() - std::min(most, outlook.past.size()); at < outlook.past.size(); ++at) {
    add_point(series, outcome.calendar.times[outlook.first + at], outlook.past[at]);
  }
  return series;
}

Section ViewModel::section(std::string title) const {
  Section made{.title = std::move(title)};
  if (outcome.series.size() == 1) return made;
  constexpr std::size_t most_offered = 3'000;
  Names names;
  for (const Outlook* outlook : outlooks()) {
    if (names.size() < most_offered || outlook == &shown) names.push_back(outlook->name);
  }
  made.controls = {view_control(view_schema().fields(), "show", shown.name, choices_of(names))};
  return made;
}

}  // namespace assay::forecast
