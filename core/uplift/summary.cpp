#include "core/uplift/storage.h"

namespace assay::uplift {
namespace {

Json number_or_null(double number) { return std::isfinite(number) ? Json(number) : Json(); }

void put(Json& object, const std::string& key, const Estimate& estimate) {
  object[key] = number_or_null(estimate.value);
  object[key + "_low"] = number_or_null(estimate.low);
  object[key + "_high"] = number_or_null(estimate.high);
}

Json ranking_summary(const Ranking& ranking) {
  Json model;
  put(model, "qini", ranking.qini);
  put(model, "auuc", ranking.auuc);
  put(model, "plain_area", ranking.plain_area);
  put(model, "uplift_at_30", ranking.uplift_at(30));
  for (const Decile& decile : ranking.deciles) {
    Json entry = {{"mean_score", number_or_null(decile.mean_score)}};
    put(entry, "effect", decile.effect);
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
    put(entry, "effect", segment.measured.effect);
    list.push_back(std::move(entry));
  }
  return list;
}

Json arm_summary(const ArmOutcome& arm, const Outcome& outcome) {
  Json summary = {
      {"rows", arm.raw.treated},  {"recommended", model_key(outcome, arm.recommended)}, {"targeting_helps", nullptr},
      {"models", Json::object()}, {"segments", segments_summary(arm.segments)},         {"drivers", Json::object()}};
  put(summary, "effect", arm.effect);
  for (const Driver& driver : arm.drivers) summary["drivers"][driver.feature] = number_or_null(driver.importance);
  if (!arm.assessment) return summary;
  summary["targeting_helps"] = arm.assessment->targeting_helps;
  summary["qini_allowance"] = number_or_null(arm.assessment->qini_allowance);
  for (const Ranking& ranking : arm.assessment->rankings)
    summary["models"][model_key(outcome, ranking.method)] = ranking_summary(ranking);
  return summary;
}

}  // namespace

Json summary_of(const Outcome& outcome) {
  Json summary = {{"rows", outcome.rows},
                  {"control_rows", outcome.arms.front().raw.control},
                  {"design", outcome.observational ? "observational" : "randomised"},
                  {"features", outcome.encoding.names()},
                  {"notes", outcome.notes}};
  for (const ArmOutcome& arm : outcome.arms) summary["arms"][arm.name] = arm_summary(arm, outcome);
  return summary;
}

}  // namespace assay::uplift
