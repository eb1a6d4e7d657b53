#include "core/uplift/storage.h"

#include <algorithm>

#include "core/uplift/input/arms.h"
#include "core/uplift/stored_schema.h"

namespace assay::uplift {
namespace {

using stored::require;

bool is_whole(const Curve& curve) {
  return curve.heights.size() == curve_points && curve.standard_errors.size() == curve_points;
}

void validate(const Assessment& assessment) {
  require(assessment.recommended < assessment.rankings.size(), "recommended model");
  for (const Ranking& ranking : assessment.rankings) {
    require(is_whole(ranking.qini_curve) && is_whole(ranking.uplift_curve) && ranking.deciles.size() == decile_count &&
                ranking.first_percent < curve_points,
            "curves of a ranking");
  }
  require(assessment.perfect_qini.size() == curve_points && assessment.perfect_uplift.size() == curve_points,
          "perfect curves");
}

void validate(const Sample& sample, std::size_t table_rows) {
  const auto fits = [&](const auto& list) { return list.size() == sample.size(); };
  require(fits(sample.treated) && fits(sample.outcomes) && (sample.weights.empty() || fits(sample.weights)) &&
              (sample.clusters.empty() || fits(sample.clusters)),
          "size of a sample");
  require(std::ranges::all_of(sample.rows, [&](Row row) { return row < table_rows; }) &&
              std::ranges::all_of(sample.treated, [](std::uint8_t treated) { return treated <= 1; }),
          "rows of a sample");
}

void validate(const Scorer& scorer, const learn::Encoding& encoding) {
  require(!scorer.terms.empty() && std::isfinite(scorer.offset), "uplift model");
  for (const Scorer::Term& term : scorer.terms) {
    const learn::Loss loss = term.ensemble.loss;
    require(std::isfinite(term.weight) && (loss == learn::Loss::Squared || loss == learn::Loss::Logistic),
            "term of an uplift model");
    learn::validate({encoding, term.ensemble});
  }
}

void validate(const Overlap& overlap, std::size_t table_rows) {
  require(overlap.treated.size() == overlap_bins && overlap.control.size() == overlap_bins, "overlap");
  require(overlap.comparable.empty() == (overlap.population == Population::Everyone || table_rows == 0) &&
              std::ranges::all_of(overlap.comparable, [&](Row row) { return row < table_rows; }),
          "comparable rows");
}

void validate(const ArmOutcome& arm, const Outcome& outcome, const Table& table) {
  const ArmOutcome& first = outcome.arms.front();
  require(
      arm.scorer.has_value() == first.scorer.has_value() && arm.assessment.has_value() == first.assessment.has_value(),
      "kind of an arm's result");
  require(arm.scores.size() == (arm.scorer && arm.assessment ? table.rows() : 0), "scores of an arm");
  require(arm.overlap.has_value() == outcome.observational, "design of an arm");
  if (arm.overlap) validate(*arm.overlap, table.rows());
  if (arm.assessment) validate(*arm.assessment);
  if (arm.scorer) validate(*arm.scorer, outcome.encoding);
  validate(arm.audit, arm.scores.size());
  require(arm.leaves.empty() || arm.leaves.size() == table.rows(), "segments of the rows");
  require(arm.named_segments.size() == first.named_segments.size(), "named segments");
  require(std::ssize(arm.segments) < 2 * most_segments, "number of segments");
  for (std::int32_t i = 0; i < std::ssize(arm.segments); ++i) {
    const std::int32_t parent = arm.segments[static_cast<std::size_t>(i)].parent;
    require(parent < i && parent >= (i == 0 ? -1 : 0), "parent of a segment");
  }
}

void validate(const MetricResult& metric, std::size_t treatments) {
  const auto names_arms = [&](const Contrast& contrast) { return std::max(contrast.arm, contrast.base) <= treatments; };
  require(metric.against_control.size() == treatments && std::ranges::all_of(metric.against_control, names_arms) &&
              std::ranges::all_of(metric.between_treatments, names_arms),
          "arms of a scorecard");
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

Outcome decode_outcome(const Json& json, const Table& table) {
  Outcome outcome = stored::decode<Outcome>(json);
  require(!outcome.arms.empty() && outcome.arms.size() <= most_treatments, "arms of an experiment");
  for (const ArmOutcome& arm : outcome.arms) validate(arm, outcome, table);
  study::check_stored(outcome.study);
  if (outcome.scorecard.empty()) outcome.scorecard = {outcome_as_metric(outcome)};
  for (const MetricResult& metric : outcome.scorecard) validate(metric, outcome.arms.size());
  if (outcome.table_rows == 0) outcome.table_rows = static_cast<std::uint32_t>(table.rows());
  require(outcome.table_rows == table.rows() && outcome.unlisted.size() <= table.rows() &&
              std::ranges::is_sorted(outcome.unlisted) &&
              (outcome.row_arms.empty() || outcome.row_arms.size() == table.rows()),
          "rows of an experiment");
  const auto fits_arms = [&](const MixedPoint& point) { return point.shares.size() == outcome.arms.size(); };
  require(outcome.pooled_mix.empty() || (table.rows() == 0 && outcome.pooled_mix.size() > 1 &&
                                         std::ranges::all_of(outcome.pooled_mix, fits_arms)),
          "curve over several treatments");
  const Column* score = table.find(outcome.score);
  require(outcome.has_model() || !outcome.arms.front().assessment || (score && score->type() == ColumnType::Number),
          "score column");
  return outcome;
}

}  // namespace assay::uplift
