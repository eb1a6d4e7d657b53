#include "core/boosting/summary.h"

#include "core/analysis/summary.h"
#include "core/boosting/settings.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

void add_evaluation(Json& json, const Evaluation& evaluation) {
  json["tested_rows"] = evaluation.rows.size();
  json["beats_guessing"] = evaluation.beats_guessing;
  json["metrics"] = evaluate::metrics_json(evaluation.metrics);
  json["baseline_metrics"] = evaluate::metrics_json(evaluation.baseline);
  if (evaluation.classes.size() == 1)
    put_estimate(json["metrics"], "average_precision", evaluation.average_precision(0));
  if (!evaluation.ranking.file_order.empty()) json["metrics"]["ndcg_file_order"] = evaluation.ranking.file_order.back();
  for (const Standing& standing : evaluation.leaderboard) {
    json["leaderboard"].push_back({{"variant", standing.name},
                                   {"metrics", evaluate::metrics_json(standing.metrics)},
                                   {"behind", standing.shortfall.value},
                                   {"behind_low", standing.shortfall.low},
                                   {"behind_high", standing.shortfall.high}});
  }
}

void add_history(Json& json, const History& history) {
  json["rounds"] = history.rounds;
  json["rounds_won"] = Json::object();
  for (const auto& [learner, count] : history.wins()) json["rounds_won"][learner_choice(learner).key] = count;
  for (const Trial& trial : history.trials) {
    json["trials"].push_back({{"learning_rate", trial.learning_rate},
                              {"leaves", trial.leaves},
                              {"depth", trial.depth},
                              {"min_leaf_rows", trial.min_leaf_rows},
                              {"l2", trial.l2},
                              {"row_share", trial.row_share},
                              {"column_share", trial.column_share},
                              {"inner_loss", trial.loss}});
  }
}

}  // namespace

Json summarise(const Outcome& outcome) {
  Json json{{"task", evaluate::task_name(outcome.task)},
            {"target", outcome.target},
            {"loss", loss_name(outcome.loss())},
            {"rows", outcome.fitted_rows},
            {"features", outcome.model.encoding.names()},
            {"metrics", Json::object()},
            {"importance", Json::object()},
            {"notes", outcome.notes}};
  if (!outcome.classes.empty()) json["classes"] = outcome.classes;
  if (outcome.task == evaluate::Task::Binary) json["positive"] = outcome.classes[1];
  for (std::size_t i = 0; i < outcome.features(); ++i) {
    if (outcome.explanation) json["importance"][outcome.feature(i)] = outcome.explanation->importance[i].value;
    json["gain_share"][outcome.feature(i)] = outcome.history.gain_shares[i];
  }
  add_history(json, outcome.history);
  if (outcome.evaluation) add_evaluation(json, *outcome.evaluation);
  return json;
}

}  // namespace assay::boosting
