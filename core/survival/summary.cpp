#include "core/survival/summary.h"

#include "core/analysis/summary.h"

namespace assay::survival {
namespace {

Json curve_summary(const KaplanMeier& curve) {
  constexpr std::size_t most_points = 2'000;
  const std::size_t count = curve.steps().size();
  const std::size_t stride = (count + most_points - 1) / most_points;
  Json points = Json::array();
  for (std::size_t i = (count - 1) % stride; i < count; i += stride) {
    const KaplanMeier::Step& step = curve.steps()[i];
    Json point = {{"time", step.time}, {"at_risk", step.at_risk}};
    put_estimate(point, "staying", curve.estimate(step.time));
    points.push_back(std::move(point));
  }
  return points;
}

}  // namespace

Json summarise(const Outcome& outcome) {
  const KaplanMeier curve(outcome.spells, outcome.design_effect);
  Json summary = {{"rows", outcome.spells.size()},           {"events", outcome.spells.events()},
                  {"unit", unit_word(outcome.reading.unit)}, {"features", outcome.model.features()},
                  {"curve", curve_summary(curve)},           {"notes", outcome.notes}};
  put_estimate(summary, "median", curve.median());
  const Accuracy accuracy = outcome.accuracy.value_or(Accuracy());
  put_estimate(summary, "concordance", accuracy.concordance);
  put_estimate(summary, "brier", accuracy.brier);
  put_estimate(summary, "brier_gain", accuracy.brier_gain);
  summary["drivers"] = Json::object();
  for (const Driver& driver : outcome.drivers) {
    summary["drivers"][driver.feature] = {{"early", driver.early.size}, {"late", driver.late.size}};
  }
  return summary;
}

Json summarise_view(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Json summary = {{"horizon", view_model.horizon}, {"bottlenecks", Json::array()}, {"comparison", nullptr}};
  put_estimate(summary, "staying", view_model.curve.estimate(view_model.horizon));
  put_estimate(summary, "expected_to_go", view_model.expected_to_go());
  for (const LifeInterval& interval : view_model.bottlenecks()) {
    summary["bottlenecks"].push_back({{"from", interval.from}, {"to", interval.to}, {"hazard", interval.hazard.value}});
  }
  const Comparison comparison = compare_groups(outcome, view_model.table, view_model.view);
  if (comparison.names.empty()) return summary;
  summary["comparison"] = {
      {"by", comparison.column}, {"log_rank", comparison.test.statistic}, {"p", comparison.test.p}};
  for (std::size_t i = 0; i < comparison.names.size(); ++i) {
    put_estimate(summary["comparison"]["groups"][comparison.names[i]], "staying",
                 KaplanMeier(comparison.groups[i], outcome.design_effect).estimate(view_model.horizon));
  }
  return summary;
}

}  // namespace assay::survival
