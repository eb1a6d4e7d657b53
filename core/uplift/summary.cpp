#include "core/uplift/summary.h"

#include "core/analysis/summary.h"
#include "core/uplift/decisions/plan.h"
#include "core/uplift/findings/premises.h"

namespace assay::uplift {
namespace {

Json ranking_summary(const Ranking& ranking) {
  Json model;
  put_estimate(model, "qini", ranking.qini);
  put_estimate(model, "auuc", ranking.auuc);
  put_estimate(model, "plain_area", ranking.plain_area);
  put_estimate(model, "uplift_at_30", ranking.uplift_at(30));
  for (const Decile& decile : ranking.deciles) {
    Json entry = {{"mean_score", number_or_null(decile.mean_score)}};
    put_estimate(entry, "effect", decile.effect);
    model["deciles"].push_back(std::move(entry));
  }
  return model;
}

Json segments_summary(std::span<const Segment> segments) {
  Json list = Json::array();
  for (const Segment& segment : segments) {
    Json entry = {{"parent", segment.parent < 0 ? Json() : Json(segment.parent)},
                  {"rule", segment.rule},
                  {"share", segment.share}};
    put_estimate(entry, "effect", segment.measured.effect);
    list.push_back(std::move(entry));
  }
  return list;
}

std::string population_key(Population population) {
  if (population == Population::Everyone) return "everyone";
  return population == Population::Treated ? "treated" : "overlap";
}

/// Scripts read the notes, so they also hold whatever was out of the ordinary in the rows.
Names notes_of(const Outcome& outcome) {
  Names notes = outcome.notes;
  for (const Premise& premise : premises_of(outcome)) {
    if (!premise.corrections.empty() || outcome.assignment.in_both_arms > 0) notes.push_back(premise.text);
  }
  if (const std::optional<Premise> extremes = extremes_premise(outcome)) notes.push_back(extremes->text);
  append(notes, study::doubts_about_the_arms(outcome.assignment, outcome.study));
  return notes;
}

Json arm_summary(const ArmOutcome& arm, const Outcome& outcome) {
  Json summary = {{"rows", arm.raw.treated},
                  {"population", population_key(arm.population())},
                  {"recommended", model_key(outcome, arm.recommended)},
                  {"segments", segments_summary(arm.segments)}};
  summary["targeting_helps"] = nullptr;
  summary["models"] = Json::object();
  summary["drivers"] = Json::object();
  put_estimate(summary, "effect", arm.effect);
  for (const Driver& driver : arm.drivers) summary["drivers"][driver.feature] = number_or_null(driver.importance);
  if (!arm.assessment) return summary;
  summary["targeting_helps"] = arm.assessment->targeting_helps;
  summary["qini_allowance"] = number_or_null(arm.assessment->qini_allowance);
  for (const Ranking& ranking : arm.assessment->rankings)
    summary["models"][model_key(outcome, ranking.method)] = ranking_summary(ranking);
  return summary;
}

Json contrasts_summary(const Outcome& outcome, std::vector<Contrast> MetricResult::* contrasts) {
  const auto name_of = [&](ArmIndex arm) { return arm == control_arm ? outcome.control : outcome.arms[arm - 1U].name; };
  Json list = Json::array();
  for (const MetricResult& metric : outcome.scorecard) {
    for (const Contrast& contrast : metric.*contrasts) {
      Json entry = {{"arm", name_of(contrast.arm)},
                    {"against", name_of(contrast.base)},
                    {"metric", metric.name},
                    {"level", number_or_null(contrast.level)},
                    {"base_level", number_or_null(contrast.base_level)}};
      put_estimate(entry, "effect", contrast.effect);
      put_estimate(entry, "lift", contrast.lift);
      if (contrast.base == control_arm) put_estimate(entry, "adjusted", contrast.adjusted);
      list.push_back(std::move(entry));
    }
  }
  return list;
}

Json segment_tests_summary(const Outcome& outcome) {
  Json tests = Json::object();
  for (std::size_t index = 0; index < outcome.arms.front().named_segments.size(); ++index) {
    Json& test = tests[outcome.arms.front().named_segments[index].column];
    test["p"] = number_or_null(chance_of_no_difference(outcome, index));
    for (const ArmOutcome& arm : outcome.arms) {
      for (const Band& band : arm.named_segments[index].bands) {
        Json entry = {
            {"arm", arm.name}, {"value", band.label}, {"rows", band.measured.treated + band.measured.control}};
        put_estimate(entry, "effect", band.measured.effect);
        test["groups"].push_back(std::move(entry));
      }
    }
  }
  return tests;
}

}  // namespace

Json summarise_plan(const Outcome& outcome, const View& view) {
  const Planner planner(outcome, view);
  const Plan& plan = planner.plan();
  Json summary = {{"people", plan.people},
                  {"cost", planner.terms().has_costs ? Json(plan.spend) : Json()},
                  {"targeted", plan.is_targeted()},
                  {"break_even_cost", number_or_null(view.value.value_or(blank) * plan.extra.value / plan.people)}};
  put_estimate(summary, "gain", plan.extra);
  put_estimate(summary, "profit", plan.profit);
  for (std::size_t arm = 0; arm < plan.shares.size(); ++arm)
    summary["arms"][outcome.arms[arm].name] = std::round(plan.audience * plan.shares[arm]);
  return {{"plan", std::move(summary)}};
}

Json summarise(const Outcome& outcome) {
  Json summary = {{"rows", outcome.rows},
                  {"control_rows", outcome.arms.front().raw.control},
                  {"design", outcome.observational ? "observational" : "randomised"},
                  {"features", outcome.encoding.names()},
                  {"want", outcome.wants_less ? "less" : "more"},
                  {"scorecard", contrasts_summary(outcome, &MetricResult::against_control)},
                  {"comparisons", contrasts_summary(outcome, &MetricResult::between_treatments)},
                  {"segment_tests", segment_tests_summary(outcome)},
                  {"notes", notes_of(outcome)}};
  for (const ArmOutcome& arm : outcome.arms) summary["arms"][arm.name] = arm_summary(arm, outcome);
  return summary;
}

}  // namespace assay::uplift
