#include "core/uplift/without_rows.h"

#include <algorithm>

#include "core/learn/anonymise.h"
#include "core/uplift/decisions/lead.h"

namespace assay::uplift {
namespace {

/// The least step along a ranking, in per cent and from `finest` up, that holds enough rows of the smaller arm.
std::size_t pooling_step(const ArmOutcome& arm, std::size_t least_rows, std::size_t finest) {
  const double tested = static_cast<double>(arm.assessment->rows) / (arm.raw.treated + arm.raw.control);
  const double each_percent = tested * std::min(arm.raw.treated, arm.raw.control) / 100;
  for (const std::size_t step : {1, 2, 5, 10, 20, 50}) {
    if (step >= finest && static_cast<double>(step) * each_percent >= static_cast<double>(least_rows)) return step;
  }
  return 100;
}

Assessment pooled_assessment(const Assessment& assessment, std::size_t step) {
  const Ranking& best = assessment.best();
  Curve curve = best.uplift_curve;
  for (std::vector<double>* values : {&curve.heights, &curve.standard_errors}) {
    for (std::size_t percent = 0; percent + 1 < curve_points; ++percent) {
      const std::size_t start = percent - percent % step;
      (*values)[percent] = std::lerp((*values)[start], (*values)[start + step],
                                     static_cast<double>(percent - start) / static_cast<double>(step));
    }
  }
  const std::vector<double> flat(curve_points);
  return {.rows = assessment.rows,
          .rankings = {{.method = best.method,
                        .qini = best.qini,
                        .qini_curve = {flat, flat},
                        .uplift_curve = std::move(curve),
                        .first_percent = best.first_percent,
                        .deciles = std::vector<Decile>(decile_count)}},
          .targeting_helps = assessment.targeting_helps,
          .treatments = assessment.treatments,
          .resampled_errors = assessment.resampled_errors,
          .perfect_qini = flat,
          .perfect_uplift = flat};
}

/// The two ends are drawn in, so that neither is one person's score.
std::vector<double> percentiles_of(std::vector<double> scores, std::size_t step) {
  std::ranges::sort(scores);
  std::vector<double> percentiles;
  const double edge = static_cast<double>(step) / 200;
  for (std::size_t percent = 0; percent < curve_points; percent += step)
    percentiles.push_back(
        quantile_of_sorted(scores, std::clamp(1 - static_cast<double>(percent) / 100, edge, 1 - edge)));
  return percentiles;
}

ArmOutcome pooled_arm(const ArmOutcome& arm, std::size_t least_rows) {
  ArmOutcome bare{.name = arm.name, .effect = arm.effect, .recommended = arm.recommended, .scorer = arm.scorer};
  if (arm.overlap) {
    const std::vector<double> flat(overlap_bins);
    bare.overlap = Overlap{.treated = flat, .control = flat, .population = arm.population()};
  }
  for (const Driver& driver : arm.drivers) bare.drivers.push_back({driver.feature, driver.importance});
  if (!arm.assessment || !arm.scorer) return bare;
  const std::size_t step = pooling_step(arm, least_rows, 1);
  bare.assessment = pooled_assessment(*arm.assessment, step);
  bare.score_percentiles = percentiles_of(tested_scores(arm), step);
  return bare;
}

std::vector<MixedPoint> pooled_mix_of(const Outcome& outcome, std::size_t least_rows) {
  const std::optional<MixedCurve> curve = mixed_curve(outcome, {.costs = std::vector<double>(outcome.arms.size())}, 1);
  if (!curve) return {};
  std::size_t step = 5;
  for (const ArmOutcome& arm : outcome.arms) step = pooling_step(arm, least_rows, step);
  std::vector<MixedPoint> points;
  for (std::size_t percent = 0; percent < curve_points; percent += step)
    points.push_back(curve->at(static_cast<double>(percent)));
  const double edge = static_cast<double>(step) / 2;
  points.front().last_effect = curve->at(edge).last_effect;
  points.back().last_effect = curve->at(100 - edge).last_effect;
  return points;
}

}  // namespace

Outcome without_rows(const Outcome& outcome, const Table& table, std::size_t least_rows) {
  Outcome bare{.treatment = outcome.treatment,
               .control = outcome.control,
               .measure = outcome.measure,
               .wanted = outcome.wanted,
               .observational = outcome.observational,
               .encoding = outcome.encoding,
               .wants_less = outcome.wants_less,
               .scorecard = {outcome.scorecard.front()},
               .pooled_mix = pooled_mix_of(outcome, least_rows)};
  for (const ArmOutcome& arm : outcome.arms) bare.arms.push_back(pooled_arm(arm, least_rows));
  std::vector<learn::Ensemble*> ensembles;
  for (ArmOutcome& arm : bare.arms) {
    if (!arm.scorer) continue;
    for (Scorer::Term& term : arm.scorer->terms) ensembles.push_back(&term.ensemble);
  }
  learn::anonymise(bare.encoding, ensembles, table, least_rows);
  return bare;
}

}  // namespace assay::uplift
