#include "core/forecast/summary.h"

#include "core/analysis/summary.h"
#include "core/forecast/findings/premises.h"

namespace assay::forecast {

Json summarise(const Outcome& outcome) {
  // Scripts read the notes, so they also hold whatever the user could correct.
  Names notes = outcome.notes;
  for (const Premise& premise : premises_of(outcome)) {
    if (!premise.corrections.empty()) notes.push_back(premise.text);
  }
  const Accuracy accuracy = outcome.accuracy.value_or(Accuracy());
  Json summary = {{"series", outcome.series.size()},
                  {"period", outcome.calendar.period_word()},
                  {"season", outcome.calendar.season()},
                  {"horizon", outcome.horizon},
                  {"known", outcome.reading.known},
                  {"weights",
                   {{"smoothing", outcome.blend.smoothed},
                    {"boosting", outcome.blend.boosted},
                    {"last_season", outcome.blend.naive}}},
                  {"backtests", accuracy.origins},
                  {"mase", number_or_null(accuracy.mase)},
                  {"surprises", Json::array()},
                  {"notes", notes}};
  put_estimate(summary, "miss", accuracy.miss);
  put_estimate(summary, "relative_miss", accuracy.relative_miss);
  put_estimate(summary, "gain", accuracy.gain);
  for (const Surprise& surprise : outcome.surprises) {
    const Outlook& outlook = outcome.series[surprise.series];
    summary["surprises"].push_back({{"series", outlook.name},
                                    {"time", outcome.calendar.period_name(surprise.period)},
                                    {"value", outlook.past[surprise.period - outlook.first]},
                                    {"expected", surprise.expected}});
  }
  return summary;
}

Json summarise_view(const ViewModel& view_model) {
  Json summary = {{"shown", view_model.shown.name}, {"periods", view_model.periods}};
  put_estimate(summary, view_model.outcome.adds_up() ? "total" : "average",
               view_model.outcome.over(view_model.shown, view_model.periods));
  return summary;
}

}  // namespace assay::forecast
