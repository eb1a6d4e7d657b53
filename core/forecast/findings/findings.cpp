#include "core/forecast/findings/findings.h"

#include <algorithm>

#include "core/forecast/findings/premises.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {
namespace {

/// A share of values near or below zero says nothing.
bool has_relative_miss(const Outcome& outcome) {
  return outcome.accuracy->relative_miss.value < 0.6 &&
         std::ranges::none_of(outcome.series, [](const Outlook& outlook) { return outlook.wide.low[0] < 0; });
}

std::string whole_percent(double share) {
  return share < 0.1 ? in_words(share, NumberStyle::Percent) : fmt::format("{:.0f}%", 100 * share);
}

std::string expectation(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Estimate total = outcome.over(view_model.shown, view_model.periods);
  std::string subject = outcome.reading.value.empty() ? "the rows" : in_quotes(outcome.reading.value);
  const std::size_t current = outcome.series.size() - outcome.ended_series();
  if (!outcome.totals.empty() && &view_model.shown != &outcome.totals[0]) {
    subject += " for " + in_quotes(view_model.shown.name);
  } else if (!outcome.totals.empty()) {
    subject +=
        current == outcome.series.size()
            ? fmt::format(" in all {}", counted(current, "series", "series"))
            : fmt::format(" in the {} of {} that run to {}", in_words(static_cast<double>(current), NumberStyle::Count),
                          counted(outcome.series.size(), "series", "series"),
                          outcome.calendar.period_name(outcome.end - 1));
  }
  const std::string span =
      view_model.periods == 1 ? outcome.calendar.period_word() : view_model.span(view_model.periods);
  const std::size_t end = view_model.shown.end();
  const std::string stretch = end < outcome.end
                                  ? fmt::format("{} after it ended in {}", span, outcome.calendar.period_name(end - 1))
                                  : "next " + span;
  return fmt::format("Expect {} to {} {} over the {} (80% likely: {}).", subject,
                     outcome.adds_up() ? "total" : "average", value_in_words(total), stretch, interval_in_words(total));
}

std::string track_record(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.accuracy || is_blank(outcome.accuracy->miss.low)) return "The history is too short to test that.";
  const Accuracy& accuracy = *outcome.accuracy;
  const Estimate& gain = accuracy.gain;
  std::string verdict = "about as much as";
  if (gain.value >= 0.02)
    verdict = fmt::format("{}{} less than", gain.low > 0 ? "" : "perhaps ", whole_percent(gain.value));
  if (gain.value <= -0.02) verdict = "perhaps more than";
  if (gain.high < 0) verdict = "more than";
  return fmt::format(
      "In backtests{}, one {}{} was off by {}. That is {} repeating {}.",
      accuracy.reach < outcome.horizon ? fmt::format(" only {} ahead", view_model.span(accuracy.reach)) : "",
      outcome.calendar.period_word(), outcome.series.size() > 1 ? " of one series" : "",
      has_relative_miss(outcome) ? whole_percent(accuracy.relative_miss.value) : value_in_words(accuracy.miss), verdict,
      view_model.naive_words());
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Estimate total = outcome.over(view_model.shown, view_model.periods);
  std::vector<KeyFigure> figures = {
      {"Next " + view_model.span(view_model.periods), total, NumberStyle::Plain,
       fmt::format("The expected {}, with its 80% band.", outcome.adds_up() ? "total" : "average")}};
  if (const double earlier = view_model.earlier(view_model.shown); earlier > 0) {
    figures.push_back({fmt::format("Against {} earlier", view_model.span(view_model.periods_back())),
                       {total.value / earlier - 1, total.low / earlier - 1, total.high / earlier - 1},
                       NumberStyle::Percent,
                       fmt::format("The expected change from {}, with its 80% band.", in_words(earlier))});
  }
  if (!outcome.accuracy) return figures;
  const bool is_relative = has_relative_miss(outcome);
  figures.push_back({"Usual miss", is_relative ? outcome.accuracy->relative_miss : outcome.accuracy->miss,
                     is_relative ? NumberStyle::Percent : NumberStyle::Plain,
                     "The backtests' average miss for one period of one series, with its 95% interval."});
  figures.push_back({"Better than repeating by", outcome.accuracy->gain, NumberStyle::Percent,
                     fmt::format("How much smaller that is than by repeating {}.", view_model.naive_words())});
  return figures;
}

Names caveats_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats;
  if (outcome.reading.unplanned > 0) {
    caveats.push_back(fmt::format(
        "No row gives {} for {} ahead, so the usual values were assumed. Add rows with those dates and a blank value.",
        quoted_list(outcome.reading.known), view_model.span(outcome.reading.unplanned)));
  }
  const std::vector<Cycle> cycles = cycles_of(outcome.calendar);
  const auto length = [](const Outlook& outlook) { return outlook.past.size(); };
  if (!cycles.empty() && !cycles.back().fits_in(length(*std::ranges::max_element(outcome.series, {}, length)))) {
    caveats.push_back(
        fmt::format("The history is too short to learn a pattern that repeats every {}. If there is one, it is not in "
                    "the forecast.",
                    cycles.back().is_by_date ? "year" : view_model.span(cycles.back().slots)));
  }
  if (const std::size_t ended = outcome.ended_series(); ended > 0) {
    caveats.push_back(fmt::format("{} before {}. Such a series is forecast from its own end, and is in no total.",
                                  counted(ended, "series ends", "series end"),
                                  outcome.calendar.period_name(outcome.end - 1)));
  }
  caveats.emplace_back(
      "The forecast carries the past forward. Its bands allow for surprises like those of the past, and not for new "
      "ones.");
  return caveats;
}

Names method_of(const ViewModel& view_model) {
  const Blend& blend = view_model.outcome.blend;
  return {fmt::format("Weighted by their misses in backtests: exponential smoothing {:.0f}%, one boosted model across "
                      "all series {:.0f}%, and {} {:.0f}%.",
                      100 * blend.smoothed, 100 * blend.boosted, view_model.naive_words(), 100 * blend.naive),
          "Bands come from the backtests' misses, and those of totals from whole runs of misses. A series that is "
          "often zero "
          "takes its bands from its own recent values."};
}

}  // namespace

Findings make_findings(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Findings findings{.headline = expectation(view_model) + " " + track_record(view_model),
                    .study = premises_of(outcome),
                    .key_figures = key_figures_of(view_model),
                    .sections = {forecast_section(view_model), totals_section(view_model), pattern_section(view_model)},
                    .lead_figures = {"forecast"},
                    .caveats = caveats_of(view_model),
                    .notes = outcome.notes,
                    .method = method_of(view_model)};
  if (outcome.reading.last_was_low) {
    findings.headline +=
        fmt::format(" {} is far too low, and was taken for unfinished.", outcome.calendar.period_name(outcome.end));
    findings.actions = {keep_last_period(outcome)};
  }
  if (!outcome.surprises.empty()) findings.sections.push_back(surprises_section(view_model));
  if (outcome.accuracy) {
    findings.sections.push_back(backtests_section(view_model));
    findings.lead_figures.emplace_back("misses");
  }
  return findings;
}

}  // namespace assay::forecast
