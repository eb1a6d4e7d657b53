#include "core/attribution/summary.h"

#include "core/attribution/findings/premises.h"
#include "core/attribution/findings/sections.h"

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
  if (model.model != Model::Shapley && model.model != Model::Calibrated) return object;
  object["baseline"] = credit_json({model.baseline(Measure::Conversions), model.baseline(Measure::Value)});
  if (model.model == Model::Calibrated) return object;
  object["fitted"] = outcome.shapley.has_value();
  if (outcome.shapley) {
    object["link"] = outcome.shapley->response.link == Link::Logistic ? "logistic" : "exponential";
    object["held_out"] = skill_json(outcome.shapley->skill);
    if (outcome.shapley->paired_skill) object["held_out_with_pairs"] = skill_json(*outcome.shapley->paired_skill);
  }
  return object;
}

Json totals_json(const JourneyTotals& total, const JourneyTotals& unattributed) {
  Json object;
  object["journeys"] = total.journeys() + unattributed.conversions;
  object["conversions"] = total.conversions + unattributed.conversions;
  object["value"] = total.value + unattributed.value;
  object["unattributed"] = credit_json({{unattributed.conversions}, {unattributed.value}});
  return object;
}

/// Periods that were not asked for stay out, so that the segments which were add up to the whole.
Json parts_json(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const bool by_period = view_model.settings.period || view_model.settings.by.empty();
  Json parts = Json::object();
  for (const ModelCredit* model : view_model.models()) {
    for (const Part& part : view_model.parts(by_period ? SplitBy::Both : SplitBy::Segment, *model)) {
      if (!parts.contains(part.name)) parts[part.name] = totals_json(part.total, part.unattributed);
      Json& own = parts[part.name]["models"][model_key(model->model)];
      const auto& [channels, baseline] = part.credit;
      for (std::size_t i = 0; i < outcome.channels.size(); ++i) {
        own["channels"][outcome.channels[i]] = credit_json({{channels.conversions[i]}, {channels.value[i]}});
      }
      if (outcome.has_baseline(model->model)) own["baseline"] = credit_json({{baseline.conversions}, {baseline.value}});
    }
  }
  return parts;
}

Json changes_json(const ViewModel& view_model) {
  Json changes = Json::array();
  for (const SplitBy split : {SplitBy::Period, SplitBy::Segment}) {
    const std::vector<Part> parts = view_model.parts(split, view_model.main_model());
    for (const ShareChange& change : outliers_among(parts)) {
      changes.push_back({{"part", parts[change.part].name},
                         {"channel", view_model.name(change.channel)},
                         {"share", change.share},
                         {"share_elsewhere", change.other_share}});
    }
  }
  return changes;
}

Json budget_json(const ViewModel& view_model, const Budget& budget) {
  Json object = {{"spend", budget.sum(&BudgetLine::today)}, {"planned", budget.sum(&BudgetLine::planned)}};
  put(object, "conversions", "conversions_", budget.projected(Measure::Conversions));
  if (budget.counts_money) {
    put(object, "value", "value_", budget.projected(Measure::Value));
    put(object, "profit_gain", "profit_gain_", budget.change_in_profit());
  }
  for (const BudgetLine& line : budget.lines) {
    Json& row = object["channels"][view_model.name(line.channel)];
    row = credit_json({line.projected(Measure::Conversions), line.projected(Measure::Value)});
    row["spend"] = line.today;
    row["planned"] = line.planned;
    row["elasticity_is"] = source_in_words(line.source);
    put(row, "elasticity", "elasticity_", line.elasticity);
    put(row, "marginal_return", "", {line.marginal_return(line.planned)});
  }
  return object;
}

Json funnel_json(const Outcome& outcome) {
  const Funnel& funnel = outcome.funnel;
  Json steps = Json::array();
  for (std::size_t step = 0; step < funnel.steps.size(); ++step) {
    Json own = {{"step", funnel.steps[step]}, {"users", funnel.everyone.users[step]}};
    put(own, "median_days", "", {funnel.everyone.median_days[step]});
    for (const FunnelGroup& group : funnel.by_channel) own["by_channel"][group.name] = group.users[step];
    for (const FunnelGroup& group : funnel.by_segment) own["by_segment"][group.name] = group.users[step];
    for (std::size_t i = 0; i < outcome.channels.size(); ++i)
      own["credit"][outcome.channels[i]] = funnel.credit[step][i];
    steps.push_back(std::move(own));
  }
  return steps;
}

Json matured_json(const Outcome& outcome) {
  Json object;
  for (std::size_t channel = 0; const ChannelMaturity& each : outcome.maturity.channels) {
    Json& row = object[outcome.channels[channel++]];
    row = {{"observed", each.observed}, {"young", each.is_young}};
    put(row, "conversions", "", each.matured);
  }
  return object;
}

void put_decisions(Json& summary, const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  summary["main_model"] = model_key(view_model.main_model().model);
  if (!outcome.breakdown.slices.empty()) {
    summary["parts"] = parts_json(view_model);
    summary["changes"] = changes_json(view_model);
  }
  if (view_model.budget) summary["budget"] = budget_json(view_model, *view_model.budget);
  if (!outcome.funnel.steps.empty()) summary["funnel"] = funnel_json(outcome);
  if (!outcome.maturity.channels.empty()) summary["matured"] = matured_json(outcome);
  if (const std::optional<std::size_t> channel = view_model.next_test())
    summary["test_next"] = view_model.name(*channel);
}

}  // namespace

Json summarise(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  Json summary = totals_json(outcome.profile.total, outcome.unattributed);
  summary["open_journeys"] = outcome.census.open_journeys;
  summary["order"] = outcome.markov ? Json(outcome.markov->chain.order) : Json();
  summary["orders"] = Json::array();
  for (const Skill& skill : outcome.order_skills) summary["orders"].push_back(skill_json(skill));
  summary["resamples"] = outcome.resamples;
  for (const ModelCredit* model : view_model.models()) {
    summary["models"][model_key(model->model)] = model_json(outcome, *model);
  }
  put_decisions(summary, view_model);
  summary["notes"] = outcome.notes;
  for (const std::string& note : view_model.view_notes) summary["notes"].push_back(note);
  for (const Premise& premise : cleaning_premises(outcome)) summary["notes"].push_back(premise.text);
  for (const std::string& sentence : {youth_in_words(view_model), commission_question(view_model)}) {
    if (!sentence.empty()) summary["notes"].push_back(sentence);
  }
  return summary;
}

}  // namespace assay::attribution
