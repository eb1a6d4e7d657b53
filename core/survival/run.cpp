#include "core/survival/run.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/study/cross_fit.h"
#include "core/survival/input/features.h"
#include "core/survival/models/kaplan_meier.h"

namespace assay::survival {
namespace {

constexpr std::size_t most_tested = 50'000;
constexpr std::size_t most_remaining = 200'000;

/// Fits the model, and beside it one on each split, whose curves for the rows that it had not seen are judged.
void fit_and_test(const Table& table, const study::Study& study, Outcome& outcome, const Progress& progress) {
  const auto fit = [&](const Spells& spells, const Progress& own) {
    return fit_hazards(table, study.screening.features, spells, outcome.stages, study.groups, study.seed, own);
  };
  const evaluate::Target event = event_target(outcome.spells, {}, table.rows());
  const study::SplitPlan plan = study.split_plan(study::default_scheme(study, event), event.strata());
  const std::vector<study::Split> splits = study::make_splits(event.rows, plan);
  outcome.splits = study::describe_splits(plan, splits);

  const std::size_t stages = outcome.stages.size();
  Predicted& tested = outcome.tested;
  tested.spells = outcome.spells.among(study::tested_rows(splits)).sample(most_tested);
  tested.curves = {stages, std::vector<float>(tested.spells.size() * stages)};
  const auto test = [&](std::size_t split, const Progress& own) {
    const Rows rows = tested.spells.among(splits[split].test).rows;
    const Curves curves = fit(outcome.spells.among(splits[split].train), own).curves(table, rows, own.silent());
    for (std::size_t i = 0, next = 0; next < rows.size(); ++i) {
      if (tested.spells.rows[i] == rows[next]) std::ranges::copy(curves[next++], &tested.curves.staying[i * stages]);
    }
  };
  const auto fit_all = [&](const Progress& own) { outcome.model = fit(outcome.spells, own); };
  study::for_each_split(splits.size(), test, {.stage = "Fitting model", .beside = fit_all}, progress.part(0, 0.9));

  progress.report(0.9, "Measuring");
  outcome.accuracy = judge(tested, outcome.stages, study.groups, study.seed);
  outcome.drivers = find_drivers(outcome.model, table, outcome.spells, outcome.stages, progress.silent());
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress) {
  constexpr std::size_t fewest_events = 15;
  if (!settings.value.empty() && table.column(settings.value, "value").type() != ColumnType::Number) {
    refuse_setting("value", "{} does not hold numbers.", in_quotes(settings.value));
  }
  Outcome outcome{.value = settings.value, .ignored = settings.ignore, .included = settings.include};
  progress.report(0, "Reading the rows");
  Observed observed = read_spells(table, settings, outcome.notes);
  const study::Study study = study_spells(table, settings, observed, outcome.notes, progress.silent());
  outcome.reading = std::move(observed.reading);
  outcome.spells = std::move(observed.spells);
  outcome.study = study.description;
  outcome.screening = study.screening;
  outcome.design_effect = design_effect_of(outcome.spells, study.groups);
  outcome.usual_horizon = usual_horizon(outcome.spells, outcome.reading.unit);
  outcome.stages = make_stages(outcome.spells);

  const Spells& spells = outcome.spells;
  if (!study.screening.features.empty() && spells.events() >= fewest_events) {
    fit_and_test(table, study, outcome, progress.part(0.05, 0.95));
  } else {
    outcome.model = fit_hazards(table, {}, spells, outcome.stages, {}, settings.seed, progress.silent());
    outcome.notes.push_back(study.screening.features.empty()
                                ? "No other column can be learned from, so all rows share one curve."
                                : fmt::format("With fewer than {} events, all rows share one curve.", fewest_events));
  }

  outcome.remaining.spells = spells.still_there().sample(most_remaining);
  outcome.remaining.curves = outcome.model.curves(table, outcome.remaining.spells.rows, progress.silent());
  return outcome;
}

}  // namespace assay::survival
