#include "core/boosting/follow_ups/monitor.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/analysis/summary.h"
#include "core/base/lists.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/boosting/deciding/policy.h"
#include "core/boosting/follow_ups/stored_schema.h"
#include "core/boosting/result.h"
#include "core/boosting/storage.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

class MonitorResult final : public ScoringResult {
 public:
  /// Without a refresh, `refreshed` is empty and has nothing to score with.
  MonitorResult(Monitoring monitoring, Outcome refreshed, Table table)
      : ScoringResult(std::move(refreshed), std::move(table)), monitoring_(std::move(monitoring)) {}

  Json stored() const override {
    return stored::encode(StoredMonitoring{monitoring_, monitoring_.refresh ? std::optional(outcome()) : std::nullopt});
  }

  Json summary() const override {
    Json json{{"rows", monitoring_.rows},
              {"shifted", evaluate::moved_columns(monitoring_.shifts)},
              {"notes", monitoring_.notes}};
    if (!monitoring_.metrics.empty()) json["metrics"] = evaluate::metrics_json(monitoring_.metrics);
    if (const auto& test = monitoring_.refresh) {
      json["refresh"] = {{"metric", evaluate::describe(test->metric).key}, {"taken", test->is_taken}};
      put_estimate(json["refresh"], "old", test->old_error);
      put_estimate(json["refresh"], "new", test->new_error);
      put_estimate(json["refresh"], "gain", test->gain);
    }
    return json;
  }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return monitor_findings(monitoring_, view);
  }

  Table exported(const std::string& what, const Table& /*table*/, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    refuse_unknown_export(what);
  }

  Scores decide(const Table& scores, const Values& view) const override {
    Values decisions = monitoring_.decisions;
    for (const auto& [key, value] : view) {
      std::erase_if(decisions,
                    [&changed = key](const auto& entry) { return view_change_withdraws(changed, entry.first); });
    }
    return ScoringResult::decide(scores, changed(decisions, view));
  }

 private:
  Monitoring monitoring_;
};

std::vector<PredictionBand> prediction_bands(const evaluate::Predictions& known) {
  const std::size_t count = std::clamp<std::size_t>(known.rows() / 30, 1, 10);
  const Rows order = ranked_rows(known.predicted);
  std::vector<PredictionBand> bands;
  for (std::size_t band = count; band-- > 0;) {
    std::vector<double> predicted(known.rows(), blank);
    std::vector<double> actual = predicted;
    for (std::size_t i = band * order.size() / count; i < (band + 1) * order.size() / count; ++i) {
      predicted[order[i]] = known.predicted[order[i]];
      actual[order[i]] = known.actual[order[i]];
    }
    const evaluate::Average average = evaluate::average(actual, known.sampling());
    bands.push_back({evaluate::average(predicted, known.sampling()).value,
                     known.task == evaluate::Task::Binary ? average.share_interval() : average.interval()});
  }
  return bands;
}

ResultPointer run_monitor(const Table& table, const Outputs& others, const Values& settings, const Progress& progress) {
  const Outcome& original = scoring_result_of(others.at(model_role)).outcome();
  const Outcome& outcome =
      others.contains(earlier_refresh_role) ? scoring_result_of(others.at(earlier_refresh_role)).outcome() : original;
  const Table& batch = others.at(new_rows_role).table;
  const auto is_there = [&](const learn::SourceColumn& input) {
    const Column* column = table.find(input.name);
    return column && column->type() == input.type;
  };
  if (!table.find(outcome.target) || !std::ranges::all_of(outcome.model.encoding.columns, is_there)) {
    refuse("The table is not the one that the model was trained on.");
  }
  if (batch.rows() == 0) refuse("There are no new rows.");
  const learn::Features features(outcome.model.encoding, batch, progress.silent());
  const Names inputs = outcome.model.encoding.names();
  Monitoring monitoring{.target = outcome.target,
                        .rows = static_cast<std::uint32_t>(batch.rows()),
                        .shifts = evaluate::measure_shifts(batch, table, inputs, progress.silent()),
                        .tested_metrics = original.evaluation ? original.evaluation->metrics : evaluate::Metrics(),
                        .decisions = others.at(model_role).decisions,
                        .notes = features.surprise_notes()};
  for (const evaluate::Shift& shift : monitoring.shifts) {
    monitoring.reliance.push_back(
        outcome.history
            .gain_shares[static_cast<std::size_t>(std::ranges::find(inputs, shift.column) - inputs.begin())]);
  }
  KnownRows known = known_rows(outcome, batch);
  if (known.rows.size() >= 2) {
    known.truth.predicted = outcome.model.predict(features, known.rows, progress.silent());
    evaluate::NewQuality quality = quality_on(outcome, known.truth, monitoring.tested_metrics);
    monitoring.metrics = std::move(quality.metrics);
    monitoring.verdict = std::move(quality.verdict);
    monitoring.can_refresh = outcome.task != evaluate::Task::Ranking && known.rows.size() >= fewest_rows_to_refresh;
    if (outcome.predicts_one_mean()) monitoring.bands = prediction_bands(known.truth);
  }
  Outcome refreshed;
  if (value_of<bool>(settings, "refresh")) {
    refreshed = scoring_part(outcome);
    monitoring.refresh = refresh(refreshed, batch, known, progress);
  }
  return std::make_shared<MonitorResult>(std::move(monitoring), std::move(refreshed), table);
}

ResultPointer load_monitor(const Json& json, const Table& table) {
  auto [monitoring, refreshed] = stored::decode<StoredMonitoring>(json);
  stored::require(monitoring.refresh.has_value() == refreshed.has_value(), "refreshed model");
  stored::require(monitoring.reliance.size() == monitoring.shifts.size(), "shifts");
  for (const evaluate::Shift& shift : monitoring.shifts) {
    stored::require(
        !shift.bands.empty() && shift.before.size() == shift.bands.size() && shift.now.size() == shift.bands.size(),
        "shift");
  }
  if (refreshed) check_outcome(*refreshed, table);
  return std::make_shared<MonitorResult>(std::move(monitoring), std::move(refreshed).value_or(Outcome()), table);
}

std::vector<Field> monitor_view() {
  std::vector<Field> fields = view_schema().fields();
  std::erase_if(fields,
                [](const Field& field) { return field.key != "feature" && !contains(decision_keys(), field.key); });
  return fields;
}

}  // namespace

const AnalysisKind& monitor_kind() {
  static const AnalysisKind kind{
      .key = "monitor",
      .title = "Monitoring",
      .question = "Does the model still hold?",
      .manual_page = "scoring.md",
      .inputs = {{.label = "Trained on", .help = "The table that the model was trained on."},
                 {.key = model_role, .label = "Model", .help = "The model to check.", .analysis = "boost"},
                 {.key = new_rows_role,
                  .label = "New rows",
                  .help = "The rows to check it on. “Score another table” prepares them."},
                 {.key = earlier_refresh_role,
                  .label = "Earlier refresh",
                  .help = "A refresh of that model to go on from.",
                  .analysis = "monitor",
                  .required = false}},
      .settings = {{.key = "refresh",
                    .label = "Refresh the model",
                    .help = "Keeps all that the model has learned, and adds a small correction from the new rows.",
                    .kind = FieldKind::Flag,
                    .initial = false}},
      .view = monitor_view(),
      .decisions = decision_keys(),
      .has_model = true,
      .guess = [](const Table& /*table*/, const Values& given) { return given; },
      .run = run_monitor,
      .load = load_monitor};
  return kind;
}

}  // namespace assay::boosting
