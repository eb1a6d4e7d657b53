#include "core/uplift/judging/scorecard.h"

#include <algorithm>

#include "core/evaluate/chance.h"
#include "core/uplift/judging/average_effect.h"
#include "core/uplift/models/training.h"

namespace assay::uplift {
namespace {

Sample as_in_the_column(Sample sample, const Experiment& experiment) {
  if (!experiment.wants_less) return sample;
  for (double& outcome : sample.outcomes) outcome = (experiment.binary() ? 1 : 0) - outcome;
  return sample;
}

/// Where the base is itself an estimate from a model, its own error is left out.
Estimate as_share_of(const Estimate& effect, double base) {
  return base > 0 ? Estimate{effect.value / base, effect.low / base, effect.high / base} : Estimate();
}

/// Each treatment was weighted to suit the control, so two are compared through it. That counts the control's error
/// twice, which errs on the side of caution.
Contrast through_control(const Contrast& one, const Contrast& base, double widening) {
  const double effect = one.effect.value - base.effect.value;
  const double margin = widening * std::hypot(margin_of(one.effect), margin_of(base.effect));
  const Estimate difference = {effect, effect - margin, effect + margin};
  return {one.arm, base.arm, one.level, base.level, difference, as_share_of(difference, base.level)};
}

Contrast head_to_head(const Experiment& experiment, std::span<const Rows> members, ArmIndex arm, ArmIndex base,
                      double widening) {
  Rows rows = members[base];
  append(rows, members[arm]);
  Sample sample = as_in_the_column(experiment.sample_of(std::move(rows)), experiment);
  std::fill_n(sample.treated.begin(), members[base].size(), 0);
  const GroupEffect measured = effect_in(sample);
  return {arm,
          base,
          measured.treated_mean,
          measured.control_mean,
          widened(measured.effect, widening),
          lift_in(sample, widening)};
}

double design_effect_of(const Experiment& experiment) {
  if (experiment.study.groups.empty()) return 1;
  Sample sample = experiment.sample_of(experiment.compared_rows(1, experiment.rows()));
  const double clustered = margin_of(effect_in(sample).effect);
  sample.clusters.clear();
  return std::fmax(1.0, std::pow(clustered / margin_of(effect_in(sample).effect), 2));
}

}  // namespace

bool MetricResult::adjusting_helps() const {
  constexpr double markedly = 0.85;
  return std::ranges::all_of(against_control, [](const Contrast& contrast) {
    return margin_of(contrast.adjusted) < markedly * margin_of(contrast.effect);
  });
}

Widenings widenings_for(std::size_t treatments, std::size_t metrics) {
  const std::size_t pairs = std::max<std::size_t>(treatments * (treatments - 1) / 2, 1);
  return {evaluate::bonferroni_factor(treatments), evaluate::bonferroni_factor(treatments * metrics),
          evaluate::bonferroni_factor(pairs * metrics)};
}

Contrast contrast_with_control(Training& training, ArmIndex arm, bool adjusts, double widening) {
  const Experiment& experiment = training.experiment();
  const auto as_change = [&](const Estimate& effect) {
    return widened(experiment.wants_less ? negated(effect) : effect, widening);
  };
  const Sample sample = experiment.sample_of(training.rows());
  const Population population = experiment.observational ? population_of(training) : Population::Everyone;
  const GroupEffect observed = effect_in(as_in_the_column(sample, experiment));
  Contrast contrast{.arm = arm,
                    .level = observed.treated_mean,
                    .base_level = observed.control_mean,
                    .effect = as_change(average_effect(sample, training, population)),
                    .rows = observed.treated,
                    .base_rows = observed.control};
  const Sample weighted = weighted_by_design(sample, training);
  if (experiment.observational) {
    const double base = population == Population::Everyone
                            ? effect_in(as_in_the_column(weighted, experiment)).control_mean
                            : observed.treated_mean - contrast.effect.value;
    contrast.lift = as_share_of(contrast.effect, base);
    contrast.adjusted = contrast.effect;
    return contrast;
  }
  contrast.lift = lift_in(as_in_the_column(levelled_by_design(weighted, training), experiment), widening);
  if (adjusts) contrast.adjusted = as_change(adjusted_effect(sample, training));
  return contrast;
}

MetricResult metric_result(const Experiment& experiment, std::vector<Contrast> against_control, double pair_widening) {
  std::vector<Rows> members(experiment.arm_names.size());
  for (const Row row : experiment.rows()) members[experiment.arms[row]].push_back(row);
  MetricResult metric{.name = experiment.outcome.name,
                      .event = experiment.binary() ? experiment.outcome.classes[experiment.wants_less ? 0 : 1] : "",
                      .against_control = std::move(against_control),
                      .deviation = std::sqrt(variance(experiment.sample_of(members[control_arm]).outcomes)),
                      .design_effect = design_effect_of(experiment)};
  const bool is_weighted = experiment.observational || experiment.is_stratified();
  // The margins against the control are already at least this wide.
  const double further = pair_widening / evaluate::bonferroni_factor(experiment.treatments());
  for (const Contrast& first : metric.against_control) {
    for (const Contrast& second : std::span(metric.against_control).subspan(first.arm)) {
      const auto [base, ahead] = std::minmax(first, second, [](const Contrast& one, const Contrast& other) {
        return one.effect.value < other.effect.value;
      });
      metric.between_treatments.push_back(is_weighted
                                              ? through_control(ahead, base, further)
                                              : head_to_head(experiment, members, ahead.arm, base.arm, pair_widening));
    }
  }
  return metric;
}

MetricResult measure_metric(const Experiment& experiment, const learn::Features& features, bool adjusts,
                            const Widenings& widenings, const Progress& progress) {
  std::vector<Contrast> contrasts;
  for (ArmIndex arm = 1; arm <= experiment.treatments(); ++arm) {
    progress.check();
    Training training(experiment, features, arm, experiment.rows(), progress);
    contrasts.push_back(contrast_with_control(training, arm, adjusts, widenings.other_metrics));
  }
  return metric_result(experiment, std::move(contrasts), widenings.pairs);
}

}  // namespace assay::uplift
