#include "core/boosting/summary.h"

#include "core/analysis/summary.h"
#include "core/boosting/deciding/policy.h"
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
  if (!evaluation.leaderboard.empty()) json["leaderboard"] = leaderboard_json(evaluation.leaderboard);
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

void add_readings(Json& json, const Outcome& outcome) {
  if (outcome.cap) json["cap"] = {{"value", outcome.cap->value}, {"share", outcome.cap->share}};
  if (outcome.weak_spots) {
    json["weak_spots"] = Json::array();
    for (const WeakSpot& spot : *outcome.weak_spots) {
      Json own{{"rule", spot.rule.words}, {"share", spot.share}, {"elsewhere", spot.elsewhere}};
      put_estimate(own, spot.weakness == Weakness::Leans ? "bias" : "miss", spot.miss);
      json["weak_spots"].push_back(std::move(own));
    }
  }
  for (const Segment& segment : outcome.segments.value_or(Segments()).segments) {
    Json own{{"rule", segment.rule.words}, {"share", segment.share}};
    put_estimate(own, "outcome", segment.outcome);
    json["segments"].push_back(std::move(own));
  }
  for (const Coefficient& term : outcome.coefficients.value_or(Coefficients()).terms) {
    Json own{{"feature", term.feature}, {"change", term.change}};
    put_estimate(own, "coefficient", term.effect);
    json["coefficients"].push_back(std::move(own));
  }
}

}  // namespace

Json leaderboard_json(const std::vector<Standing>& standings) {
  Json json = Json::array();
  for (const Standing& standing : standings) {
    json.push_back({{"variant", standing.name},
                    {"metrics", evaluate::metrics_json(standing.metrics)},
                    {"behind", standing.shortfall.value},
                    {"behind_low", standing.shortfall.low},
                    {"behind_high", standing.shortfall.high}});
  }
  return json;
}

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
  add_readings(json, outcome);
  if (outcome.evaluation) add_evaluation(json, *outcome.evaluation);
  return json;
}

Json summarise_decision(const Outcome& outcome, const View& view) {
  if (!outcome.evaluation || !evaluate::has_classes(outcome.task)) return Json::object();
  const Decision decision = decision_of(outcome, view);
  const Policy& policy = decision.policy;
  const Confusion& counts = decision.counts;
  Json json{{"threshold", number_or_null(policy.threshold > 0 ? policy.threshold : decision.lowest)},
            {"share", decision.share()},
            {"rows", std::llround(decision.share() * decision.rows)}};
  put_estimate(json, "precision", outcome.evaluation->rate(counts.true_positives, counts.flagged()));
  put_estimate(json, "recall", outcome.evaluation->rate(counts.true_positives, counts.positives()));
  if (policy.stakes) {
    put_estimate(json, "profit", profit_of(outcome, *policy.stakes, counts));
    put_estimate(json, "profit_of_all", profit_of(outcome, *policy.stakes, counts.with_all_flagged()));
  }
  return {{"decision", std::move(json)}};
}

}  // namespace assay::boosting
