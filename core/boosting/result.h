#pragma once

#include <optional>

#include "core/analysis/analysis.h"
#include "core/analysis/shareable_model.h"
#include "core/analysis/view_rules.h"
#include "core/boosting/findings/findings.h"
#include "core/boosting/outcome.h"
#include "core/evaluate/measurable.h"
#include "core/study/feature_selector.h"

namespace assay::boosting {

/// A result that scores rows with the model of an Outcome.
class ScoringResult : public Result, public evaluate::Measurable {
 public:
  /// `table` is the one that the model was fitted on.
  ScoringResult(Outcome outcome, Table table) : outcome_(std::move(outcome)), table_(std::move(table)) {}

  const Outcome& outcome() const { return outcome_; }
  const Table& training() const { return table_; }

  Names inputs() const override { return outcome_.model.encoding.names(); }
  std::vector<double> importances() const override { return outcome_.history.gain_shares; }
  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override;
  Scores decide(const Table& scores, const Values& view) const override;
  Names outcome_columns() const override;
  std::optional<evaluate::NewQuality> measure(const Table& outcomes, const Table& scores) const override;

 private:
  Outcome outcome_;
  Table table_;
};

class BoostingResult final : public ScoringResult, public ShareableModel, public ViewRules {
 public:
  BoostingResult(Outcome outcome, Table table, study::SelectorPointer selector)
      : ScoringResult(std::move(outcome), std::move(table)), selector_(std::move(selector)) {}

  Json stored() const override;
  Json stored_without_rows(const Table& table, std::size_t least_rows) const override;
  Json summary() const override;
  Json decision_summary(const Table& table, const Values& view) const override;
  Findings findings(const Table& table, const Values& view) const override;
  RowPlaces places(const std::string& figure_id, const Table& table, const Values& view) const override;
  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override;
  bool withdraws(const std::string& changed, const std::string& other) const override;

 private:
  study::SelectorPointer selector_;
  mutable FindingsCache cache_;
};

/// Refuses the result of a project that was saved without its model.
const ScoringResult& scoring_result_of(const Output& input);

/// With only what scoring needs, and so with nothing for each row.
Outcome scoring_part(const Outcome& outcome);

}  // namespace assay::boosting
