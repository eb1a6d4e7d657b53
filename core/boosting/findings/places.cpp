#include "core/boosting/findings/places.h"

#include <algorithm>
#include <cmath>

#include "core/boosting/findings/errors_by_level.h"

namespace assay::boosting {
namespace {

/// A row that meets several rules counts in each.
template <class Described>
RowPlaces places_by_rule(const std::vector<Described>& described, const ViewModel& view_model) {
  const Rows& rows = view_model.evaluation().rows;
  RowPlaces places;
  for (std::size_t bar = 0; bar < described.size(); ++bar) {
    const std::vector<bool> holds = described[bar].rule.holds_for(view_model.table, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!holds[i]) continue;
      places.rows.push_back(rows[i]);
      places.across.push_back(static_cast<double>(bar));
    }
  }
  return places;
}

RowPlaces places_by_tenth(const ViewModel& view_model) {
  const evaluate::Predictions& predictions = view_model.evaluation().predictions;
  std::vector<double> chances(predictions.rows());
  for (std::size_t i = 0; i < chances.size(); ++i) chances[i] = predictions.of(i)[view_model.output];
  RowPlaces places{.rows = view_model.evaluation().rows, .across = chances};
  double reached = 0;
  for (const Row place : ranked_rows(chances)) {
    places.across[place] = std::min(9.0, std::floor(10 * reached / view_model.class_quality().curve.total()));
    reached += predictions.weight(place);
  }
  return places;
}

RowPlaces places_by_choice(const ViewModel& view_model) {
  const evaluate::Predictions& predictions = view_model.evaluation().predictions;
  const double lowest = decision_of(view_model.outcome, view_model.view).lowest;
  RowPlaces places{.rows = view_model.evaluation().rows};
  for (std::size_t i = 0; i < predictions.rows(); ++i) {
    places.across.push_back(predictions.of(i)[view_model.output] >= lowest ? 0 : 1);
    places.within.push_back(predictions.actual[i] == static_cast<double>(view_model.class_index()) ? 0 : 1);
  }
  return places;
}

/// Only the rows on the wrong side of the cut-off.
RowPlaces places_of_errors(const ViewModel& view_model, const Column& column) {
  const RowPlaces by_choice = places_by_choice(view_model);
  const evaluate::Levels levels = error_levels(column, by_choice.rows);
  RowPlaces places;
  for (std::size_t i = 0; i < by_choice.rows.size(); ++i) {
    if (by_choice.across[i] == by_choice.within[i]) continue;
    places.rows.push_back(by_choice.rows[i]);
    places.across.push_back(levels.of_row[i]);
    places.within.push_back(1 - by_choice.within[i]);
  }
  return places;
}

RowPlaces places_by_class(const Evaluation& evaluation) {
  RowPlaces places{.rows = evaluation.rows};
  for (std::size_t i = 0; i < evaluation.rows.size(); ++i) {
    places.across.push_back(static_cast<double>(evaluation.predictions.predicted_class(i)));
    places.within.push_back(static_cast<std::uint32_t>(evaluation.predictions.actual[i]));
  }
  return places;
}

/// The histogram's outermost bars hold all that lies beyond them, and a cloud draws only a sample.
RowPlaces places_by_miss(const std::string& figure_id, const Evaluation& evaluation) {
  const std::vector<double>& centres = evaluation.residuals.centres;
  RowPlaces places{.rows = evaluation.rows};
  for (std::size_t i = 0; i < evaluation.rows.size() && !centres.empty(); ++i) {
    const double actual = evaluation.predictions.actual[i];
    const double predicted = evaluation.predictions.predicted[i];
    if (figure_id == "residual-sizes") {
      places.across.push_back(std::min(std::max(actual - predicted, centres.front()), centres.back()));
    } else {
      places.across.push_back(predicted);
      places.heights.push_back(figure_id == "fit" ? actual : actual - predicted);
    }
  }
  return centres.empty() ? RowPlaces() : places;
}

}  // namespace

RowPlaces places_in(const std::string& figure_id, const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.evaluation) return {};
  if (figure_id == "segments" && outcome.segments) return places_by_rule(outcome.segments->segments, view_model);
  if (figure_id == "weak-spots" && outcome.weak_spots) return places_by_rule(*outcome.weak_spots, view_model);
  if (!evaluate::has_classes(outcome.task)) {
    const bool is_of_misses = figure_id == "residual-sizes" || figure_id == "residuals" || figure_id == "fit";
    return is_of_misses ? places_by_miss(figure_id, *outcome.evaluation) : RowPlaces();
  }
  if (figure_id == "tenths") return places_by_tenth(view_model);
  if (figure_id == "flags") return places_by_choice(view_model);
  if (figure_id == "confusion") return places_by_class(*outcome.evaluation);
  const Column* column = figure_id == "errors-by-level" ? errors_column(view_model) : nullptr;
  return column ? places_of_errors(view_model, *column) : RowPlaces();
}

}  // namespace assay::boosting
