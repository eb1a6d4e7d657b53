#pragma once

#include "core/base/stored_schema.h"
#include "core/learn/stored_schema.h"
#include "core/study/stored_schema.h"
#include "core/survival/outcome.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::survival {

constexpr auto stored_schema(stored::Type<Unit>) {
  return stored::enumeration<Unit>("survival.unit", {{"unnamed", Unit::Unnamed},
                                                     {"hours", Unit::Hours},
                                                     {"days", Unit::Days},
                                                     {"weeks", Unit::Weeks},
                                                     {"months", Unit::Months},
                                                     {"years", Unit::Years},
                                                     {"stages", Unit::Stages}});
}

constexpr auto stored_schema(stored::Type<Reading>) {
  return stored::Record{
      "survival.reading",
      stored::Member{"duration_column", &Reading::duration},
      stored::Member{"event_column", &Reading::event},
      stored::Member{"start_column", &Reading::start},
      stored::Member{"end_column", &Reading::end},
      stored::Member{"event_values", &Reading::gone_values},
      stored::Member{"censored_values", &Reading::staying_values},
      stored::Member{"unit", &Reading::unit},
      stored::Member{"value_unit", &Reading::value_unit},
      stored::Member{"observed_until", &Reading::until},
  };
}

constexpr auto stored_schema(stored::Type<Spells>) {
  return stored::Record{
      "survival.spells",
      stored::Member{"rows", &Spells::rows},
      stored::Member{"durations", &Spells::durations},
      stored::Member{"events", &Spells::gone},
  };
}

constexpr auto stored_schema(stored::Type<Stages>) {
  return stored::Record{
      "survival.stages",
      stored::Member{"ends", &Stages::ends},
      stored::Member{"times", &Stages::times},
      stored::Member{"positions", &Stages::positions},
      stored::Member{"areas", &Stages::areas},
  };
}

constexpr auto stored_schema(stored::Type<Curves>) {
  return stored::Record{
      "survival.curves",
      stored::Member{"stages", &Curves::stages},
      stored::Member{"survival", &Curves::staying},
  };
}

constexpr auto stored_schema(stored::Type<HazardModel>) {
  return stored::Record{
      "survival.hazard_model",
      stored::Member{"booster", &HazardModel::booster},
      stored::Member{"pooled_log_odds", &HazardModel::pooled},
      stored::Member{"offsets", &HazardModel::offsets},
  };
}

constexpr auto stored_schema(stored::Type<Predicted>) {
  return stored::Record{
      "survival.predicted",
      stored::Member{"spells", &Predicted::spells},
      stored::Member{"curves", &Predicted::curves},
  };
}

constexpr auto stored_schema(stored::Type<Accuracy>) {
  return stored::Record{
      "survival.accuracy",
      stored::Member{"concordance", &Accuracy::concordance},
      stored::Member{"brier", &Accuracy::brier},
      stored::Member{"brier_gain", &Accuracy::brier_gain},
      stored::Member{"times", &Accuracy::times},
      stored::Member{"model_briers", &Accuracy::model_briers},
      stored::Member{"common_briers", &Accuracy::common_briers},
  };
}

constexpr auto stored_schema(stored::Type<Influence>) {
  return stored::Record{
      "survival.influence",
      stored::Member{"size", &Influence::size},
      stored::Member{"riskiest", &Influence::riskiest},
  };
}

constexpr auto stored_schema(stored::Type<Driver>) {
  return stored::Record{
      "survival.driver",
      stored::Member{"feature", &Driver::feature},
      stored::Member{"early", &Driver::early},
      stored::Member{"late", &Driver::late},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "survival.outcome",
      stored::Member{"reading", &Outcome::reading},
      stored::Member{"value_column", &Outcome::value},
      stored::Member{"spells", &Outcome::spells},
      stored::Member{"design_effect", &Outcome::design_effect},
      stored::Member{"usual_horizon", &Outcome::usual_horizon},
      stored::Member{"stages", &Outcome::stages},
      stored::Member{"model", &Outcome::model},
      stored::Member{"remaining", &Outcome::remaining},
      stored::Member{"tested", &Outcome::tested},
      stored::Member{"accuracy", &Outcome::accuracy},
      stored::Member{"drivers", &Outcome::drivers},
      stored::Member{"splits", &Outcome::splits},
      stored::Member{"study", &Outcome::study},
      stored::Member{"screening", &Outcome::screening},
      stored::Member{"ignored", &Outcome::ignored},
      stored::Member{"included", &Outcome::included},
      stored::Member{"notes", &Outcome::notes},
  };
}

}  // namespace assay::survival
