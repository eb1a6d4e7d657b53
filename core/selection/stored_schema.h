#pragma once

#include "core/evaluate/stored_schema.h"
#include "core/selection/outcome.h"
#include "core/study/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::selection {

constexpr auto stored_schema(stored::Type<Hierarchy>) {
  return stored::Record{
      "selection.hierarchy",
      stored::Member{"order", &Hierarchy::order},
      stored::Member{"parents", &Hierarchy::parents},
  };
}

constexpr auto stored_schema(stored::Type<Group>) {
  return stored::Record{
      "selection.group",
      stored::Member{"members", &Group::members},
      stored::Member{"lowest_correlation", &Group::weakest},
  };
}

constexpr auto stored_schema(stored::Type<StandIns>) {
  return stored::Record{
      "selection.substitutes",
      stored::Member{"features", &StandIns::features},
      stored::Member{"correlations", &StandIns::correlations},
  };
}

constexpr auto stored_schema(stored::Type<Likeness>) {
  return stored::Record{
      "selection.similarity",
      stored::Member{"groups", &Likeness::groups},
      stored::Member{"substitutes", &Likeness::stand_ins},
  };
}

constexpr auto stored_schema(stored::Type<CorrelationMap>) {
  return stored::Record{
      "selection.correlation_map",
      stored::Member{"features", &CorrelationMap::features},
      stored::Member{"percents", &CorrelationMap::percents},
  };
}

constexpr auto stored_schema(stored::Type<Verdict>) {
  return stored::enumeration<Verdict>("selection.reason", {
                                                              {"large_gain", Verdict::Large},
                                                              {"moderate_gain", Verdict::Middling},
                                                              {"negligible_gain", Verdict::Tiny},
                                                              {"outperformed", Verdict::Outdone},
                                                              {"near_duplicate", Verdict::NearCopy},
                                                              {"represented", Verdict::PassedOver},
                                                              {"replaced", Verdict::Replaced},
                                                              {"pinned", Verdict::Pinned},
                                                              {"barred", Verdict::Barred},
                                                          });
}

constexpr auto stored_schema(stored::Type<Ruling>) {
  return stored::Record{
      "selection.decision",
      stored::Member{"feature", &Ruling::feature},
      stored::Member{"reason", &Ruling::verdict},
      stored::Member{"contribution", &Ruling::contribution},
      stored::Member{"cause", &Ruling::cause},
  };
}

constexpr auto stored_schema(stored::Type<JudgeKind>) {
  return stored::enumeration<JudgeKind>("selection.estimator", {
                                                                   {"automatic", JudgeKind::Automatic},
                                                                   {"boosting", JudgeKind::Boosting},
                                                                   {"linear", JudgeKind::Linear},
                                                               });
}

constexpr auto stored_schema(stored::Type<Method>) {
  return stored::enumeration<Method>("selection.method", {
                                                             {"hierarchy", Method::Hierarchy},
                                                             {"published", Method::Published},
                                                             {"mrmr", Method::Mrmr},
                                                             {"lasso", Method::Lasso},
                                                             {"stepwise", Method::Stepwise},
                                                             {"boruta", Method::Boruta},
                                                             {"components", Method::Components},
                                                         });
}

constexpr auto stored_schema(stored::Type<LassoPath>) {
  return stored::Record{
      "selection.lasso_path",
      stored::Member{"penalties", &LassoPath::penalties},
      stored::Member{"coefficients", &LassoPath::coefficients},
  };
}

constexpr auto stored_schema(stored::Type<BorutaDecision>) {
  return stored::enumeration<BorutaDecision>("selection.boruta_decision", {
                                                                              {"tentative", BorutaDecision::Tentative},
                                                                              {"confirmed", BorutaDecision::Confirmed},
                                                                              {"rejected", BorutaDecision::Rejected},
                                                                          });
}

constexpr auto stored_schema(stored::Type<BorutaHits>) {
  return stored::Record{
      "selection.boruta_feature",
      stored::Member{"feature", &BorutaHits::feature},
      stored::Member{"decision", &BorutaHits::decision},
      stored::Member{"hits", &BorutaHits::hits},
      stored::Member{"forests", &BorutaHits::forests},
      stored::Member{"importance", &BorutaHits::importance},
  };
}

constexpr auto stored_schema(stored::Type<Search>) {
  return stored::Record{
      "selection.search",
      stored::Member{"path", &Search::path},
      stored::Member{"decisions", &Search::rulings},
      stored::Member{"lasso", &Search::lasso},
      stored::Member{"information_criteria", &Search::criteria},
      stored::Member{"boruta", &Search::boruta_hits},
  };
}

constexpr auto stored_schema(stored::Type<Selection>) {
  return stored::Record{
      "selection.selection",
      stored::Member{"method", &Selection::method},
      stored::Member{"search", &Selection::search},
      stored::Member{"contributions", &Selection::contributions},
      stored::Member{"error_curve", &Selection::curve},
      stored::Member{"recommended_size", &Selection::recommended},
      stored::Member{"beats_baseline", &Selection::beats_baseline},
      stored::Member{"fold_selections", &Selection::fold_choices},
      stored::Member{"metrics", &Selection::metrics},
      stored::Member{"excess_over_all_features", &Selection::over_everything},
      stored::Member{"excess_over_main", &Selection::over_main},
  };
}

constexpr auto stored_schema(stored::Type<Verification>) {
  return stored::Record{
      "selection.validation",
      stored::Member{"task", &Verification::task},
      stored::Member{"estimator", &Verification::judge},
      stored::Member{"folds_with_that_estimator", &Verification::folds_with_that_judge},
      stored::Member{"splits", &Verification::splits},
      stored::Member{"max_features", &Verification::limit},
      stored::Member{"baseline", &Verification::baseline},
      stored::Member{"all_features", &Verification::everything},
      stored::Member{"selections", &Verification::selections},
      stored::Member{"unconstrained", &Verification::unconstrained},
      stored::Member{"standard_error_inflation", &Verification::inflation},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "selection.result",
      stored::Member{"settings", &Outcome::settings},
      stored::Member{"screening", &Outcome::screening},
      stored::Member{"study", &Outcome::study},
      stored::Member{"usable_rows", &Outcome::usable_rows},
      stored::Member{"searched_rows", &Outcome::searched_rows},
      stored::Member{"hierarchy", &Outcome::hierarchy},
      stored::Member{"similarity", &Outcome::likeness},
      stored::Member{"correlation_map", &Outcome::map},
      stored::Member{"variance_shares", &Outcome::variance_shares},
      stored::Member{"decisions", &Outcome::rulings},
      stored::Member{"validation", &Outcome::verification},
      stored::Member{"representatives", &Outcome::representatives},
      stored::Member{"notes", &Outcome::notes},
  };
}

}  // namespace assay::selection
