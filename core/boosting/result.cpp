#include "core/boosting/result.h"

#include "core/base/refusal.h"
#include "core/boosting/deciding/policy.h"
#include "core/boosting/exports.h"
#include "core/boosting/findings/places.h"
#include "core/boosting/judging/new_rows.h"
#include "core/boosting/scoring.h"
#include "core/boosting/storage.h"
#include "core/boosting/summary.h"
#include "core/learn/anonymise.h"

namespace assay::boosting {

Scores ScoringResult::score(const Table& rows, const ScoreRequest& request, const Progress& progress) const {
  return score_rows(outcome_, table_, rows, request, progress);
}

Scores ScoringResult::decide(const Table& scores, const Values& view) const {
  return apply_policy(outcome_, scores, read_view(view));
}

Names ScoringResult::outcome_columns() const { return outcome_columns_of(outcome_); }

std::optional<evaluate::NewQuality> ScoringResult::measure(const Table& outcomes, const Table& scores) const {
  KnownRows known = known_rows(outcome_, outcomes);
  if (known.rows.size() < 2) return std::nullopt;
  known.truth.predicted = predictions_in(outcome_, scores, known.rows);
  return quality_on(outcome_, known.truth, outcome_.evaluation ? outcome_.evaluation->metrics : evaluate::Metrics());
}

Json BoostingResult::stored() const { return encode_outcome(outcome()); }

Json BoostingResult::stored_without_rows(const Table& table, std::size_t least_rows) const {
  Outcome bare = scoring_part(outcome());
  bare.model = learn::anonymised(std::move(bare.model), table, least_rows);
  if (bare.ranges && bare.ranges->sizes) {
    const learn::Features features(outcome().model.encoding, table);
    const Column predicted =
        Column::of_numbers(bare.target, outcome().model.predict(features, all_rows(table.rows()), {}));
    bare.ranges->sizes = learn::anonymised(std::move(*bare.ranges->sizes), table.with(predicted), least_rows);
  }
  return encode_outcome(bare);
}

Json BoostingResult::summary() const { return summarise(outcome()); }

Json BoostingResult::decision_summary(const Table& /*table*/, const Values& view) const {
  return summarise_decision(outcome(), read_view(view));
}

Findings BoostingResult::findings(const Table& table, const Values& view) const {
  return make_findings(outcome(), table, view, cache_);
}

RowPlaces BoostingResult::places(const std::string& figure_id, const Table& table, const Values& view) const {
  const View shown = read_view(view);
  return places_in(figure_id, {outcome(), table, shown});
}

Table BoostingResult::exported(const std::string& what, const Table& table, const Values& view,
                               const Progress& progress) const {
  return export_table(what, outcome(), selector_, table, read_view(view), progress);
}

bool BoostingResult::withdraws(const std::string& changed, const std::string& other) const {
  return view_change_withdraws(changed, other);
}

const ScoringResult& scoring_result_of(const Output& input) {
  const auto* result = dynamic_cast<const ScoringResult*>(input.result.get());
  if (!result || result->inputs().empty()) refuse("One of the analyses that this is built on holds no model.");
  return *result;
}

Outcome scoring_part(const Outcome& outcome) {
  return {.settings = outcome.settings,
          .target = outcome.target,
          .task = outcome.task,
          .classes = outcome.classes,
          .quantile = outcome.quantile,
          .group = outcome.group,
          .weight = outcome.weight,
          .fitted_rows = outcome.fitted_rows,
          .screening = {.fold_by = outcome.screening.fold_by},
          .model = outcome.model,
          .history = {.gain_shares = outcome.history.gain_shares},
          .ranges = outcome.ranges,
          .cap = outcome.cap,
          .defaults = decision_defaults(outcome)};
}

}  // namespace assay::boosting
