#include "core/survival/findings/findings.h"

#include <algorithm>

#include "core/survival/findings/sections.h"
#include "core/survival/scoring.h"

namespace assay::survival {
namespace {

/// Whether most of what is expected of those still there lies past the longest duration.
bool looks_past_the_data(const ViewModel& view_model) {
  const std::vector<double>& durations = view_model.outcome.remaining.spells.durations;
  return !durations.empty() &&
         quantile_of_sorted(durations, 0.5) + view_model.horizon / 2 > view_model.outcome.stages.ends.back();
}

std::string headline_of(const ViewModel& view_model) {
  const Spells& spells = view_model.outcome.spells;
  const double time = std::min(view_model.horizon, spells.durations.back());
  std::string headline =
      fmt::format("{} are still there after {}{}.", in_words(view_model.curve.estimate(time), NumberStyle::Percent),
                  view_model.span(time), time < view_model.horizon ? ", the longest that any was watched" : "");
  if (view_model.going.empty() || looks_past_the_data(view_model)) return headline;
  return fmt::format("{} Of the {} there now, expect {} to go in the next {}.", headline,
                     in_words(static_cast<double>(spells.size() - spells.events()), NumberStyle::Count),
                     in_words(view_model.expected_to_go(), NumberStyle::Count), view_model.span(view_model.horizon));
}

void add_summary(const ViewModel& view_model, Findings& findings) {
  constexpr double nearly_perfect = 0.95;
  const Outcome& outcome = view_model.outcome;
  // Read the wrong way round, a column of codes turns every figure over.
  if (const Reading& reading = outcome.reading; !reading.gone_values.empty()) {
    findings.summary.push_back(
        fmt::format("A row has gone when {} is {}.", in_quotes(reading.event), quoted_list(reading.gone_values, 3)));
  }
  if (const std::vector<LifeInterval> bottlenecks = view_model.bottlenecks(); !bottlenecks.empty()) {
    findings.summary.push_back(fmt::format("The worst bottleneck is {}, where {} of those who reach it go.",
                                           view_model.interval_name(bottlenecks[0]),
                                           value_in_words(bottlenecks[0].hazard, NumberStyle::Percent)));
  }
  if (!outcome.accuracy) return;
  if (!outcome.tells_rows_apart()) {
    findings.headline += " No column clearly tells who goes sooner.";
    return;
  }
  findings.summary.push_back(fmt::format("{} says most about who goes when.", in_quotes(outcome.drivers[0].feature)));
  if (outcome.accuracy->concordance.value > nearly_perfect)
    study::name_suspect(outcome.drivers[0].feature, outcome.ignored, findings);
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  std::vector<KeyFigure> figures = {{"Stay " + view_model.span(view_model.horizon),
                                     view_model.curve.estimate(view_model.horizon), NumberStyle::Percent,
                                     "Counting each row for as long as it has been watched."}};
  if (const Estimate median = view_model.curve.median(); !is_blank(median.value)) {
    figures.push_back(
        {outcome.reading.unit == Unit::Unnamed ? "Half gone by" : "Half gone by " + unit_word(outcome.reading.unit),
         median, NumberStyle::Plain, "The median time to the event."});
  }
  if (outcome.accuracy) {
    figures.push_back({"Pairs ranked right", outcome.accuracy->concordance, NumberStyle::Percent,
                       "Of two new rows, how often the model names the one that goes first. A coin gives 50%."});
  }
  if (has_values(outcome, view_model.view) && !view_model.going.empty()) {
    const auto& [spells, curves] = outcome.remaining;
    std::vector<double> values;
    for (std::size_t i = 0; i < spells.size(); ++i) {
      const double value = period_value(outcome, view_model.view, view_model.table, spells.rows[i]);
      if (!is_blank(value)) values.push_back(value * outcome.stages.time_remaining(curves[i], spells.durations[i]));
    }
    figures.push_back({"Value remaining, each",
                       {mean(values)},
                       NumberStyle::Money,
                       fmt::format("What a row that is still there should bring over the next {}, without discounting.",
                                   view_model.span(outcome.stages.ends.back()))});
  }
  return figures;
}

Premise unit_premise(const Reading& reading) {
  Premise premise{fmt::format("Nothing says what {} is counted in.", in_quotes(reading.duration))};
  for (const char* unit : {"days", "weeks", "months", "years"}) {
    premise.corrections.push_back({.label = fmt::format("It is in {}", unit),
                                   .help = "Sets the unit of time, and runs again.",
                                   .kind = ActionKind::Rerun,
                                   .changes = {{"unit", std::string(unit)}}});
  }
  return premise;
}

std::vector<Premise> premises_of(const Outcome& outcome) {
  const Reading& reading = outcome.reading;
  const std::size_t events = outcome.spells.events();
  Premise status{fmt::format("{} gone, and {} still there.", counted(events, "row has", "rows have"),
                             counted(outcome.spells.size() - events, "is", "are"))};
  if (!reading.gone_values.empty()) {
    status.text +=
        fmt::format(" Gone means that {} is {}.", in_quotes(reading.event), quoted_list(reading.gone_values));
  }
  if (!reading.staying_values.empty()) {
    status.corrections = {{.label = "It is the other way round",
                           .help = fmt::format("Takes {} to mean gone.", quoted_list(reading.staying_values)),
                           .kind = ActionKind::Rerun,
                           .changes = {{"happened", reading.staying_values}}}};
  }
  if (!is_blank(reading.until)) {
    status.text += fmt::format(" Rows without {} are taken to be there on {}.", in_quotes(reading.end),
                               in_words(reading.until, NumberStyle::Date));
  }
  if (!outcome.value.empty()) {
    status.text += fmt::format(" {} is for {}.", in_quotes(outcome.value),
                               span_in_words({.duration = reading.duration, .unit = reading.value_unit}, 1));
  }
  std::vector<Premise> premises = {std::move(status), study::rows_premise(outcome.study)};
  append(premises, study::leak_premises(outcome.screening, outcome.included));
  if (reading.unit == Unit::Unnamed) premises.push_back(unit_premise(reading));
  return premises;
}

Names caveats_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats = {
      "The table must hold everyone who started, including those who went long ago. Without them, rows seem to stay "
      "longer "
      "than they do."};
  if (outcome.accuracy) {
    caveats.emplace_back(
        "Columns should be as they were at the start. A driver goes with leaving, but changing it need not keep "
        "anyone.");
  }
  if (!view_model.going.empty()) {
    caveats.insert(
        looks_past_the_data(view_model) ? caveats.begin() : caveats.end(),
        fmt::format(
            "No row has been watched for more than {}. Past that, the last chance of going is assumed to go on.",
            view_model.span(outcome.stages.ends.back())));
  }
  return caveats;
}

Names method_of(const Outcome& outcome) {
  Names method = {"Curves are Kaplan-Meier estimates, with 95% bands from Greenwood's variance."};
  if (!outcome.accuracy) return method;
  method.push_back(fmt::format("Trees and a linear learner were boosted on the chance of going in each of {}.",
                               counted(outcome.stages.size(), "stage")));
  method.push_back(outcome.splits);
  return method;
}

}  // namespace

Findings make_findings(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Findings findings{.headline = headline_of(view_model),
                    .study = premises_of(outcome),
                    .key_figures = key_figures_of(view_model),
                    .sections = {staying_section(view_model), stages_section(view_model)},
                    .lead_figures = {"staying", "stages"},
                    .caveats = caveats_of(view_model),
                    .notes = outcome.notes,
                    .method = method_of(outcome)};
  add_summary(view_model, findings);
  if (!outcome.reading.start.empty()) findings.sections.push_back(cohorts_section(view_model));
  if (outcome.accuracy) findings.sections.push_back(drivers_section(view_model));
  if (!view_model.going.empty()) findings.sections.push_back(remaining_section(view_model));
  if (outcome.accuracy) findings.sections.push_back(accuracy_section(view_model));
  return findings;
}

RowPlaces stage_places(const ViewModel& view_model) {
  const Spells& spells = view_model.outcome.spells;
  RowPlaces places;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const auto interval = std::ranges::lower_bound(view_model.intervals, spells.durations[i], {}, &LifeInterval::to);
    if (!spells.gone[i] || interval == view_model.intervals.end()) continue;
    places.rows.push_back(spells.rows[i]);
    places.across.push_back(interval->to);
    places.within.push_back(interval->is_bottleneck);
  }
  return places;
}

}  // namespace assay::survival
