#include "core/attribution/summary.h"

#include "core/attribution/findings/premises.h"

namespace assay::attribution {
namespace {

/// Adds `key`, and where there is an interval, its ends under `prefix` + low and high.
void put(Json& object, const std::string& key, const std::string& prefix, const Estimate& estimate) {
  if (is_blank(estimate.value)) return;
  object[key] = estimate.value;
  if (is_blank(estimate.low)) return;
  object[prefix + "low"] = estimate.low;
  object[prefix + "high"] = estimate.high;
}

Json credit_json(const ByMeasure<Estimate>& credit) {
  Json object;
  put(object, "conversions", "", credit.conversions);
  put(object, "value", "value_", credit.value);
  return object;
}

Json skill_json(const Skill& skill) {
  Json object = Json::object();
  put(object, "log_loss", "", {skill.loss});
  put(object, "gain", "gain_", skill.gain);
  put(object, "auc", "auc_", skill.auc);
  return object;
}

Json model_json(const Outcome& outcome, const ModelCredit& model) {
  Json object;
  for (std::size_t channel = 0; channel < outcome.channels.size(); ++channel) {
    Json& row = object["channels"][outcome.channels[channel]];
    row = credit_json({model.amount(Measure::Conversions, channel), model.amount(Measure::Value, channel)});
    if (model.model == Model::Markov) row["removal_effect"] = outcome.markov->removal_effects.conversions[channel];
  }
  if (model.model != Model::Shapley) return object;

  object["baseline"] = credit_json({model.baseline(Measure::Conversions), model.baseline(Measure::Value)});
  object["fitted"] = outcome.shapley.has_value();
  if (outcome.shapley) {
    object["link"] = outcome.shapley->response.link == Link::Logistic ? "logistic" : "exponential";
    object["held_out"] = skill_json(outcome.shapley->skill);
    if (outcome.shapley->paired_skill) object["held_out_with_pairs"] = skill_json(*outcome.shapley->paired_skill);
  }
  return object;
}

}  // namespace

Json summarise(const Outcome& outcome) {
  const JourneyTotals& total = outcome.profile.total;
  Json summary;
  summary["journeys"] = total.journeys() + outcome.unattributed.conversions;
  summary["conversions"] = total.conversions + outcome.unattributed.conversions;
  summary["value"] = total.value + outcome.unattributed.value;
  summary["unattributed"] = credit_json({{outcome.unattributed.conversions}, {outcome.unattributed.value}});
  summary["open_journeys"] = outcome.census.open_journeys;
  summary["order"] = outcome.markov ? Json(outcome.markov->chain.order) : Json();
  summary["orders"] = Json::array();
  for (const Skill& skill : outcome.order_skills) summary["orders"].push_back(skill_json(skill));
  summary["resamples"] = outcome.resamples;
  for (const ModelCredit& model : outcome.models) {
    summary["models"][model_key(model.model)] = model_json(outcome, model);
  }
  summary["notes"] = outcome.notes;
  for (const Premise& premise : cleaning_premises(outcome)) summary["notes"].push_back(premise.text);
  return summary;
}

}  // namespace assay::attribution
