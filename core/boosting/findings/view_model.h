#pragma once

#include <fmt/format.h>

#include <optional>
#include <string_view>

#include "core/analysis/findings.h"
#include "core/analysis/series.h"
#include "core/boosting/deciding/policy.h"
#include "core/boosting/outcome.h"
#include "core/boosting/view.h"

namespace assay::boosting {

/// An outcome as one view shows it: what every section is made from.
struct ViewModel {
  const Outcome& outcome;
  const Table& table;
  const View& view;
  std::size_t output = chosen_output(outcome, view);
  mutable std::vector<std::size_t> ranking;  ///< kept by features_by_importance()

  static constexpr std::size_t most_plotted_features = 10;

  const Evaluation& evaluation() const { return *outcome.evaluation; }
  const Explanation& explanation() const { return *outcome.explanation; }

  /// The chosen class, or the positive one, and its index among the target's classes.
  std::size_t class_index() const { return outcome.task == evaluate::Task::Binary ? 1 : output; }
  const std::string& class_name() const { return outcome.classes[class_index()]; }
  const ClassQuality& class_quality() const { return evaluation().classes[output]; }

  /// The view setting `key` as a control that holds the value in force.
  static Field control(std::string_view key, Value in_force, const Names& choices = {});

  /// Adds the choice of a class, if there are several.
  void offer_classes(Section& section) const;

  /// A probability is a percentage, and what moves it is in points.
  NumberStyle prediction_style() const {
    return evaluate::has_classes(outcome.task) ? NumberStyle::Percent : NumberStyle::Plain;
  }

  /// `opening`, and then what contributions add up to, such as "Effect on the chance of “Yes”".
  Axis effect_axis(const std::string& opening) const;

  /// The size of an effect or a miss has no sign. For a probability it is shown in points.
  double size_scale() const { return evaluate::has_classes(outcome.task) ? 100 : 1; }
  std::string size_unit() const { return evaluate::has_classes(outcome.task) ? ", in points" : ""; }

  /// What each feature does to the prediction of a row of the explanation.
  std::vector<double> effects_at(std::size_t place) const;

  /// The same for some `features`, by feature and then row.
  std::vector<std::vector<double>> effects_of(std::span<const std::size_t> features) const;

  /// A row's id, or its number from 1 if rows have no ids.
  std::string row_label(Row row) const;
  std::optional<Row> row_called(const std::string& label) const;

  /// "Row 12", or "customerID “7590-VHVEG”".
  std::string row_name(Row row) const;

  /// The row that was clicked or typed, if any.
  std::optional<Row> chosen_row() const;

  /// What a figure of rows is to highlight.
  std::string chosen_dot() const { return chosen_row() ? std::to_string(*chosen_row() + 1) : ""; }

  /// The setting that takes a row_label().
  std::string row_key() const { return outcome.id.empty() ? "row" : "id"; }

  /// The mean absolute contribution, or without an explanation the share of the gain.
  double importance(std::size_t feature) const {
    return outcome.explanation ? explanation().importance[feature].value : outcome.history.gain_shares[feature];
  }
  std::vector<std::size_t> features_by_importance() const;

  /// "rows", or "weighted rows".
  std::string rows_word() const { return outcome.weight.empty() ? "rows" : "weighted rows"; }

  Estimate rate(double part, double whole) const { return evaluation().rate(part, whole); }
};

/// Where a row is among ascending `rows`, if it is there.
std::optional<std::size_t> place_among(const Rows& rows, Row row);

}  // namespace assay::boosting
