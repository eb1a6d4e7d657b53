#pragma once

#include "core/boosting/outcome.h"
#include "core/evaluate/stored_schema.h"
#include "core/learn/stored_schema.h"
#include "core/study/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::boosting {

constexpr auto stored_schema(stored::Type<Trial>) {
  return stored::Record{
      "boosting.tuning_trial",
      stored::Member{"learning_rate", &Trial::learning_rate},
      stored::Member{"leaves", &Trial::leaves},
      stored::Member{"depth", &Trial::depth},
      stored::Member{"min_leaf_rows", &Trial::min_leaf_rows},
      stored::Member{"l2", &Trial::l2},
      stored::Member{"row_share", &Trial::row_share},
      stored::Member{"column_share", &Trial::column_share},
      stored::Member{"loss", &Trial::loss},
  };
}

constexpr auto stored_schema(stored::Type<History>) {
  return stored::Record{
      "boosting.history",
      stored::Member{"training_curve", &History::training_curve},
      stored::Member{"held_out_curve", &History::held_out_curve},
      stored::Member{"learner_by_round", &History::winners},
      stored::Member{"rounds", &History::rounds},
      stored::Member{"gain_shares", &History::gain_shares},
      stored::Member{"trials", &History::trials},
  };
}

constexpr auto stored_schema(stored::Type<DecisionCurve>) {
  return stored::Record{
      "boosting.decision_curve",
      stored::Member{"scores", &DecisionCurve::scores},
      stored::Member{"positives", &DecisionCurve::positives},
      stored::Member{"negatives", &DecisionCurve::negatives},
  };
}

constexpr auto stored_schema(stored::Type<ClassQuality>) {
  return stored::Record{
      "boosting.class_quality",
      stored::Member{"curve", &ClassQuality::curve},
      stored::Member{"auc", &ClassQuality::auc},
      stored::Member{"average_precision", &ClassQuality::average_precision},
      stored::Member{"mean_predicted", &ClassQuality::mean_predicted},
      stored::Member{"observed_rates", &ClassQuality::observed},
  };
}

constexpr auto stored_schema(stored::Type<Residuals>) {
  return stored::Record{
      "boosting.residuals",
      stored::Member{"centres", &Residuals::centres},
      stored::Member{"shares", &Residuals::shares},
      stored::Member{"mean", &Residuals::mean},
      stored::Member{"share_below", &Residuals::share_below},
      stored::Member{"low", &Residuals::low},
      stored::Member{"high", &Residuals::high},
      stored::Member{"top_tenth_share", &Residuals::top_tenth_share},
  };
}

constexpr auto stored_schema(stored::Type<RankingQuality>) {
  return stored::Record{
      "boosting.ranking_quality",
      stored::Member{"model", &RankingQuality::model},
      stored::Member{"file_order", &RankingQuality::file_order},
      stored::Member{"random_order", &RankingQuality::random_order},
      stored::Member{"gain_over_file", &RankingQuality::gain_over_file},
  };
}

constexpr auto stored_schema(stored::Type<Standing>) {
  return stored::Record{
      "boosting.leaderboard_entry",
      stored::Member{"name", &Standing::name},
      stored::Member{"learners", &Standing::learners},
      stored::Member{"is_shown", &Standing::is_shown},
      stored::Member{"metrics", &Standing::metrics},
      stored::Member{"gap_to_best", &Standing::shortfall},
  };
}

constexpr auto stored_schema(stored::Type<Evaluation>) {
  return stored::Record{
      "boosting.evaluation",
      stored::Member{"rows", &Evaluation::rows},
      stored::Member{"predictions", &Evaluation::predictions},
      stored::Member{"metrics", &Evaluation::metrics},
      stored::Member{"baseline", &Evaluation::baseline},
      stored::Member{"primary_metric", &Evaluation::judging_metric},
      stored::Member{"gain", &Evaluation::gain},
      stored::Member{"beats_baseline", &Evaluation::beats_guessing},
      stored::Member{"effective_rows_per_weight", &Evaluation::rows_per_weight},
      stored::Member{"standard_error_inflation", &Evaluation::inflation},
      stored::Member{"classes", &Evaluation::classes},
      stored::Member{"confusion", &Evaluation::confusion},
      stored::Member{"residuals", &Evaluation::residuals},
      stored::Member{"ranking", &Evaluation::ranking},
      stored::Member{"leaderboard", &Evaluation::leaderboard},
  };
}

constexpr auto stored_schema(stored::Type<Explanation>) {
  return stored::Record{
      "boosting.explanation",
      stored::Member{"rows", &Explanation::rows},
      stored::Member{"baselines", &Explanation::baselines},
      stored::Member{"values", &Explanation::values},
      stored::Member{"importance", &Explanation::importance},
  };
}

constexpr auto stored_schema(stored::Type<TestModels>) {
  return stored::Record{
      "boosting.test_models",
      stored::Member{"models", &TestModels::models},
      stored::Member{"of_row", &TestModels::of_row},
  };
}

constexpr auto stored_schema(stored::Type<Ranges>) {
  return stored::Record{
      "boosting.ranges",
      stored::Member{"sizes", &Ranges::sizes},
      stored::Member{"below", &Ranges::below},
      stored::Member{"above", &Ranges::above},
  };
}

constexpr auto stored_schema(stored::Type<Cap>) {
  return stored::Record{
      "boosting.cap",
      stored::Member{"value", &Cap::value},
      stored::Member{"share", &Cap::share},
  };
}

constexpr auto stored_schema(stored::Type<Clause>) {
  return stored::Record{
      "boosting.clause",
      stored::Member{"column", &Clause::column},
      stored::Member{"bands", &Clause::bands},
      stored::Member{"allowed_bands", &Clause::allowed},
  };
}

constexpr auto stored_schema(stored::Type<Rule>) {
  return stored::Record{
      "boosting.rule",
      stored::Member{"clauses", &Rule::clauses},
      stored::Member{"words", &Rule::words},
  };
}

constexpr auto stored_schema(stored::Type<Weakness>) {
  return stored::enumeration<Weakness>("boosting.weakness",
                                       {{"large_misses", Weakness::Misses}, {"bias", Weakness::Leans}});
}

constexpr auto stored_schema(stored::Type<WeakSpot>) {
  return stored::Record{
      "boosting.weak_spot",
      stored::Member{"rule", &WeakSpot::rule},
      stored::Member{"weakness", &WeakSpot::weakness},
      stored::Member{"share", &WeakSpot::share},
      stored::Member{"miss", &WeakSpot::miss},
      stored::Member{"elsewhere", &WeakSpot::elsewhere},
  };
}

constexpr auto stored_schema(stored::Type<Segment>) {
  return stored::Record{
      "boosting.segment",
      stored::Member{"rule", &Segment::rule},
      stored::Member{"share", &Segment::share},
      stored::Member{"outcome", &Segment::outcome},
  };
}

constexpr auto stored_schema(stored::Type<Segments>) {
  return stored::Record{
      "boosting.segments",
      stored::Member{"segments", &Segments::segments},
      stored::Member{"metrics", &Segments::metrics},
      stored::Member{"model_metrics", &Segments::model_metrics},
      stored::Member{"gap_to_model", &Segments::shortfall},
  };
}

constexpr auto stored_schema(stored::Type<Coefficient>) {
  return stored::Record{
      "boosting.coefficient",
      stored::Member{"feature", &Coefficient::feature},
      stored::Member{"change", &Coefficient::change},
      stored::Member{"effect", &Coefficient::effect},
  };
}

constexpr auto stored_schema(stored::Type<Coefficients>) {
  return stored::Record{
      "boosting.coefficients",
      stored::Member{"terms", &Coefficients::terms},
      stored::Member{"features", &Coefficients::features},
      stored::Member{"rows", &Coefficients::rows},
  };
}

constexpr auto stored_schema(stored::Type<DecisionDefaults>) {
  return stored::Record{
      "boosting.decision_defaults",
      stored::Member{"output", &DecisionDefaults::output},
      stored::Member{"thresholds", &DecisionDefaults::thresholds},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "boosting.result",
      stored::Member{"settings", &Outcome::settings},
      stored::Member{"selector", &Outcome::selector},
      stored::Member{"target", &Outcome::target},
      stored::Member{"task", &Outcome::task},
      stored::Member{"classes", &Outcome::classes},
      stored::Member{"quantile", &Outcome::quantile},
      stored::Member{"group", &Outcome::group},
      stored::Member{"weight", &Outcome::weight},
      stored::Member{"ignored_time_column", &Outcome::unheeded_time},
      stored::Member{"fitted_rows", &Outcome::fitted_rows},
      stored::Member{"screening", &Outcome::screening},
      stored::Member{"study", &Outcome::study},
      stored::Member{"included", &Outcome::included},
      stored::Member{"model", &Outcome::model},
      stored::Member{"history", &Outcome::history},
      stored::Member{"evaluation", &Outcome::evaluation},
      stored::Member{"explanation", &Outcome::explanation},
      stored::Member{"notes", &Outcome::notes},
      stored::Member{"method_notes", &Outcome::method},
      stored::Member{"id_column", &Outcome::id},
      stored::Member{"test_models", &Outcome::test_models},
      stored::Member{"ranges", &Outcome::ranges},
      stored::Member{"cap", &Outcome::cap},
      stored::Member{"weak_spots", &Outcome::weak_spots},
      stored::Member{"worst_rows", &Outcome::worst_rows},
      stored::Member{"segments", &Outcome::segments},
      stored::Member{"coefficients", &Outcome::coefficients},
      stored::Member{"decision_defaults", &Outcome::defaults},
  };
}

}  // namespace assay::boosting
