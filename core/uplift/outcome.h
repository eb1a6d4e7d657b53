#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/study/assignment_description.h"
#include "core/uplift/decisions/mixed_curve.h"
#include "core/uplift/explaining/drivers.h"
#include "core/uplift/explaining/segments.h"
#include "core/uplift/judging/assessment.h"
#include "core/uplift/judging/balance.h"
#include "core/uplift/judging/observational.h"
#include "core/uplift/judging/scorecard.h"

namespace assay::uplift {

/// The effect across the values of a column that the user named.
struct NamedSegment {
  std::string column;
  Banding banding;
  std::vector<Band> bands;
};

/// One treatment against the control.
struct ArmOutcome {
  std::string name;
  GroupEffect raw;  ///< the plain difference of means
  Estimate effect;
  std::vector<Imbalance> balance;
  std::optional<Overlap> overlap;
  std::optional<Assessment> assessment;  ///< none without validation
  Method recommended = Method::Average;
  std::optional<Scorer> scorer;  ///< fitted on every row; none for an existing score
  std::vector<float> scores;     ///< its out-of-sample scores by row of the table, where it has them
  std::vector<Segment> segments;
  std::vector<Driver> drivers;
  Sample audit;                  ///< with several treatments, tested rows on which a choice between them is measured
  std::uint32_t uncompared = 0;  ///< rows in strata that lack this treatment or the control
  std::vector<std::uint8_t> leaves;  ///< empty, or as in FoundSegments
  std::vector<NamedSegment> named_segments;
  std::vector<double> score_percentiles;  ///< in a model without rows, in place of `scores`: highest first

  Population population() const { return overlap ? overlap->population : Population::Everyone; }
  bool targeting_helps() const { return assessment && assessment->targeting_helps; }
};

struct Outcome {
  std::string treatment;
  std::string control;
  std::string measure;  ///< the outcome's column
  std::string wanted;   ///< the value that counts as a yes, or nothing for an amount
  std::string score;
  std::uint32_t rows = 0;
  bool observational = false;
  study::Screening screening;
  Names included;
  learn::Encoding encoding;
  std::vector<ArmOutcome> arms;
  Names notes;
  std::string splits;  ///< how the rows were split, in words
  std::uint32_t resamples = 0;
  bool wants_less = false;  ///< then every effect, score and mean here is of the negated amount, or of the other value
  study::Description study;
  study::AssignmentDescription assignment;
  bool split_is_intended = false;       ///< the user says that it was randomised, whatever the sizes of the arms
  std::vector<MetricResult> scorecard;  ///< the outcome first, and then the other metrics
  std::vector<ArmIndex> row_arms;       ///< by row of the table; empty in a result that was saved without them
  std::uint32_t table_rows = 0;
  Rows unlisted;  ///< ascending: rows that repeat a person or lack the existing score, which no plan covers
  Names ignored;
  double cluster_size = 1;
  double rows_per_day = blank;
  std::vector<MixedPoint>
      pooled_mix;  ///< in a model without rows, in place of the audits: at even steps, for equal costs

  bool binary() const { return !wanted.empty(); }
  bool is_stratified() const { return assignment.strata > 0; }
  bool has_model() const { return arms.front().scorer.has_value(); }
};

/// For a result that was saved without a scorecard: the outcome alone, as far as its arms tell.
MetricResult outcome_as_metric(const Outcome& outcome);

/// A treatment's effect in the wanted direction, as the scorecard, the headline and the plan all take it.
Estimate best_estimate(const Outcome& outcome, std::size_t arm);

/// The chance of differences as large between the groups of a named segment, allowing for the number of treatments.
double chance_of_no_difference(const Outcome& outcome, std::size_t segment);

/// The rows that a treatment was compared on, as far as the result still knows them.
Rows rows_compared(const Outcome& outcome, std::size_t arm);

/// Each input's share of what moves the predicted effects, or nothing if the drivers were not sought.
std::vector<double> importances_of(const Outcome& outcome);

/// A model's key in JSON and in the view, and its name for the reader. An existing score goes by its column's name.
std::string model_key(const Outcome& outcome, Method method);
std::string model_label(const Outcome& outcome, Method method);

}  // namespace assay::uplift
