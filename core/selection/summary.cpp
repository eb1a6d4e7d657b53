#include "core/selection/summary.h"

#include "core/analysis/summary.h"
#include "core/evaluate/reporting.h"

namespace assay::selection {
namespace {

Json estimate_json(const Estimate& estimate) {
  return {{"value", number_or_null(estimate.value)},
          {"low", number_or_null(estimate.low)},
          {"high", number_or_null(estimate.high)}};
}

Json selection_json(const Outcome& outcome, const Selection& selection) {
  Json json = {{"method", described(selection.method).key},
               {"size", selection.recommended},
               {"beats_baseline", selection.beats_baseline},
               {"metrics", evaluate::metrics_json(selection.metrics)},
               {"error_over_all_features", estimate_json(selection.over_everything)},
               {"selected", Json::array()},
               {"path", Json::array()}};
  for (const Estimate& error : selection.curve) json["curve"].push_back(estimate_json(error));
  if (selection.method == Method::Components) return json;
  json["selected"] = outcome.names(selection.first(selection.recommended));
  for (std::size_t place = 0; place < selection.search.path.size(); ++place) {
    const Feature feature = selection.search.path[place];
    json["path"].push_back({{"name", outcome.name(feature)},
                            {"contribution", selection.contributions[place]},
                            {"folds_chosen", selection.times_chosen(feature)},
                            {"stand_ins", outcome.names(outcome.likeness.stand_ins[feature].features)}});
  }
  return json;
}

Json verification_json(const Outcome& outcome, const Verification& verification) {
  const auto rival_json = [&](const Selection& rival) {
    Json json = selection_json(outcome, rival);
    json["error_over_main"] = estimate_json(rival.over_main);
    return json;
  };
  Json json = selection_json(outcome, verification.main());
  json["target"] = value_of<std::string>(outcome.settings, "target");
  json["task"] = evaluate::task_name(verification.task);
  json["worse_than_all_features"] = verification.falls_short();
  json["judge"] = described(verification.judge).key;
  json["folds"] = verification.main().fold_choices.size();
  json["baseline"] = evaluate::metrics_json(verification.baseline);
  json["all_features"] = evaluate::metrics_json(verification.everything);
  for (const Selection& rival : std::span(verification.selections).subspan(1))
    json["comparison"][described(rival.method).key] = rival_json(rival);
  if (verification.unconstrained) json["unconstrained"] = rival_json(*verification.unconstrained);
  return json;
}

}  // namespace

Json summarise(const Outcome& outcome) {
  Json json = outcome.verification
                  ? verification_json(outcome, *outcome.verification)
                  : Json{{"selected", outcome.names(outcome.representatives)}, {"metrics", Json::object()}};
  json["rows"] = outcome.searched_rows;
  json["notes"] = outcome.notes;
  json["groups"] = Json::array();
  for (const Group& group : outcome.likeness.groups) json["groups"].push_back(outcome.names(group.members));
  for (const Feature feature : outcome.hierarchy.order) {
    const Feature parent = outcome.hierarchy.parents[feature];
    json["hierarchy"][outcome.name(feature)] = parent == no_feature ? Json() : Json(outcome.name(parent));
  }
  if (!outcome.variance_shares.empty()) json["variance_shares"] = outcome.variance_shares;
  return json;
}

}  // namespace assay::selection
