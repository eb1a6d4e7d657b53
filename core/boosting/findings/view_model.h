#pragma once

#include <fmt/format.h>

#include <optional>
#include <string_view>

#include "core/analysis/findings.h"
#include "core/analysis/series.h"
#include "core/boosting/outcome.h"
#include "core/boosting/view.h"

namespace assay::boosting {

/// The model's output for the class in view: by default, the one with the most rows missed.
std::size_t chosen_output(const Outcome& outcome, const View& view);

/// An outcome as one view shows it: what every section is made from.
struct ViewModel {
  const Outcome& outcome;
  const Table& table;
  const View& view;
  std::size_t output = chosen_output(outcome, view);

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

  /// What contributions add up to, such as "log-odds of “Yes”".
  std::string score_unit() const;

  /// The mean absolute contribution, or without an explanation the share of the gain.
  double importance(std::size_t feature) const {
    return outcome.explanation ? explanation().importance[feature].value : outcome.history.gain_shares[feature];
  }
  std::vector<std::size_t> features_by_importance() const;

  /// "rows", or "weighted rows".
  std::string rows_word() const { return outcome.weight.empty() ? "rows" : "weighted rows"; }

  /// A rate among the tested rows, from sums of their weights.
  Estimate rate(double part, double whole) const {
    return rate_interval(part * evaluation().rows_per_weight, whole * evaluation().rows_per_weight);
  }
};

/// Where a row is among ascending `rows`, if it is there.
std::optional<std::size_t> place_among(const Rows& rows, Row row);

}  // namespace assay::boosting
