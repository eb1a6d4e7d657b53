#include "core/boosting/storage.h"

#include <algorithm>

#include "core/boosting/settings.h"
#include "core/boosting/stored_schema.h"

namespace assay::boosting {
namespace {

using evaluate::Task;
using stored::require;

bool are_finite(const std::vector<double>& numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

bool are_rows_of(const Rows& rows, const Table& table) {
  return !rows.empty() && std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end() &&
         rows.back() < table.rows();
}

void check_roles(const Outcome& outcome, const Table& table) {
  const std::size_t classes = outcome.classes.size();
  const bool several = outcome.task == Task::Multiclass;
  require(several ? classes >= 2 : classes == (outcome.task == Task::Binary ? 2U : 0U), "classes");
  require(outcome.outputs() == (several ? classes : 1) && several == (outcome.loss() == learn::Loss::Softmax),
          "outputs");
  require(table.find(outcome.target) && (outcome.group.empty() || table.find(outcome.group)), "target");
  const Column* weight = table.find(outcome.weight);
  require(outcome.weight.empty() || (weight && !weight->is_category()), "weights");
  require(outcome.id.empty() || table.find(outcome.id), "column of ids");
}

void check_model(const learn::Model& model, std::size_t outputs, const Table& table) {
  learn::validate(model);
  require(model.ensemble.outputs.size() == outputs && !model.encoding.columns.empty(), "features");
  for (const learn::SourceColumn& feature : model.encoding.columns) {
    const Column* column = table.find(feature.name);
    require(column && column->type() == feature.type, "feature of a model");
  }
}

void check_rule(const Rule& rule, const Table& table) {
  for (const Clause& clause : rule.clauses) {
    const Column* column = table.find(clause.column);
    require(column && column->type() == clause.bands.type && clause.bands.size() <= Clause::most_bands &&
                are_finite(clause.bands.cuts),
            "rule");
  }
}

/// What is there only for a tested model.
void check_test_findings(const Outcome& outcome, const Table& table) {
  const Rows none;
  const Rows& tested = outcome.evaluation ? outcome.evaluation->rows : none;
  const TestModels& test = outcome.test_models;
  require(test.of_row.size() == (test.models.empty() ? 0 : tested.size()) &&
              std::ranges::all_of(test.of_row, [&](std::size_t model) { return model < test.models.size(); }),
          "models of the test");
  for (const learn::Model& model : test.models) check_model(model, outcome.outputs(), table);
  require(std::ranges::all_of(outcome.worst_rows, [&](Row row) { return std::ranges::binary_search(tested, row); }),
          "worst rows");
  if (outcome.weak_spots) {
    for (const WeakSpot& spot : *outcome.weak_spots) check_rule(spot.rule, table);
  }
  if (outcome.segments) {
    require(!tested.empty() && !outcome.segments->metrics.empty(), "segments");
    for (const Segment& segment : outcome.segments->segments) check_rule(segment.rule, table);
  }
}

void check_history(const History& history, std::size_t features) {
  require(history.rounds <= history.winners.size(), "winners of rounds");
  require(history.gain_shares.size() == features && are_finite(history.gain_shares), "gains of features");
}

void check_predictions(const evaluate::Predictions& predictions, const Outcome& outcome, std::size_t rows) {
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == rows; };
  require(predictions.task == outcome.task && predictions.actual.size() == rows &&
              predictions.predicted.size() == rows * outcome.outputs() && fits(predictions.weights) &&
              fits(predictions.groups),
          "size of the predictions");
  require(are_finite(predictions.actual) && are_finite(predictions.predicted) && are_finite(predictions.weights),
          "predictions");
  const auto is_class = [&](double index) { return index >= 0 && index < static_cast<double>(outcome.classes.size()); };
  require(outcome.classes.empty() || std::ranges::all_of(predictions.actual, is_class), "classes of rows");
  require(std::ranges::all_of(predictions.groups, [&](Code group) { return static_cast<std::size_t>(group) < rows; }),
          "groups of rows");
}

void check_class(const ClassQuality& quality) {
  const DecisionCurve& curve = quality.curve;
  require(!curve.scores.empty() && curve.positives.size() == curve.scores.size() &&
              curve.negatives.size() == curve.scores.size() && quality.mean_predicted.size() == quality.observed.size(),
          "size of a curve");
  require(are_finite(curve.scores) && are_finite(curve.positives) && are_finite(curve.negatives) &&
              std::ranges::is_sorted(curve.scores, std::greater()),
          "curve");
}

void check_evaluation(const Evaluation& evaluation, const Outcome& outcome, const Table& table) {
  require(are_rows_of(evaluation.rows, table), "tested rows");
  check_predictions(evaluation.predictions, outcome, evaluation.rows.size());
  require(!evaluation.metrics.empty() && !evaluation.baseline.empty(), "metrics");
  require(evaluation.inflation >= 1, "inflation of intervals");
  const std::size_t outputs = outcome.outputs();
  require(evaluation.classes.size() == (evaluate::has_classes(outcome.task) ? outputs : 0), "curves of classes");
  std::ranges::for_each(evaluation.classes, check_class);
  require(evaluation.confusion.size() == (outcome.task == Task::Multiclass ? outputs * outputs : 0),
          "confusion matrix");
  require(evaluation.residuals.centres.size() == evaluation.residuals.shares.size(), "residuals");
  const RankingQuality& ranking = evaluation.ranking;
  require(ranking.model.empty() == (outcome.task != Task::Ranking) &&
              ranking.file_order.size() == ranking.model.size() && ranking.random_order.size() == ranking.model.size(),
          "NDCG");
  for (const Standing& standing : evaluation.leaderboard) {
    require(!standing.metrics.empty(), "leaderboard");
  }
}

void check_explanation(const Explanation& explanation, const Outcome& outcome, const Table& table) {
  require(are_rows_of(explanation.rows, table), "explained rows");
  require(explanation.baselines.size() == outcome.outputs() && explanation.importance.size() == outcome.features() &&
              explanation.values.size() == explanation.rows.size() * outcome.outputs() * outcome.features(),
          "size of the contributions");
  const auto is_measured = [](const Estimate& estimate) { return std::isfinite(estimate.value); };
  require(are_finite(explanation.values) && std::ranges::all_of(explanation.importance, is_measured), "contributions");
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

void check_outcome(const Outcome& outcome, const Table& table) {
  stored::require_known(settings_schema().fields(), outcome.settings);
  check_model(outcome.model, outcome.outputs(), table);
  check_roles(outcome, table);
  study::check_stored(outcome.study);
  check_history(outcome.history, outcome.features());
  if (outcome.evaluation) check_evaluation(*outcome.evaluation, outcome, table);
  if (outcome.explanation) check_explanation(*outcome.explanation, outcome, table);
  check_test_findings(outcome, table);
  if (outcome.ranges) require(outcome.task == Task::Regression, "ranges");
  if (outcome.ranges && outcome.ranges->sizes) check_model(*outcome.ranges->sizes, 1, table);
  const DecisionDefaults& defaults = outcome.defaults;
  require(defaults.output < outcome.outputs() &&
              (defaults.thresholds.empty() || defaults.thresholds.size() == outcome.outputs()),
          "thresholds");
}

Outcome decode_outcome(const Json& stored, const Table& table) {
  auto outcome = stored::decode<Outcome>(stored);
  check_outcome(outcome, table);
  return outcome;
}

}  // namespace assay::boosting
