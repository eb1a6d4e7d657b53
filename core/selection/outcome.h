#pragma once

#include "core/evaluate/metrics.h"
#include "core/selection/input/choices.h"
#include "core/selection/models/search.h"
#include "core/selection/structure/groups.h"
#include "core/selection/structure/hierarchy.h"
#include "core/study/study.h"

/// An "error" here is out of fold: log loss for classes, and root mean squared error for numbers.
namespace assay::selection {

/// What one method chose from all the rows, and how well it did when repeated inside each fold.
struct Selection {
  Method method = Method::Hierarchy;
  Search search;                      ///< for principal components, the path counts components
  std::vector<double> contributions;  ///< of each feature on the path, as a share of the no-skill loss
  std::vector<Estimate> curve;        ///< the error of each fold's own first features, at each size from zero
  std::size_t recommended = 0;
  bool beats_baseline = false;

  std::vector<Features> fold_choices;  ///< what each fold put first, knowing only its training rows
  evaluate::Metrics metrics;           ///< of those choices
  Estimate over_everything;            ///< their error less that of all features
  Estimate over_main;                  ///< their error less that of the main selection

  std::span<const Feature> first(std::size_t size) const { return std::span(search.path).first(size); }

  /// How many of each fold's features are measured: as many as are recommended, or if none are, the fold's own number.
  std::optional<std::size_t> measured_size() const {
    return beats_baseline ? std::optional(recommended) : std::nullopt;
  }
  std::size_t times_chosen(Feature feature) const;
};

/// Present where there is a target.
struct Verification {
  evaluate::Task task = evaluate::Task::Regression;
  JudgeKind judge = JudgeKind::Linear;  ///< on all the rows
  std::size_t folds_with_that_judge = 0;
  std::string splits;  ///< in words
  std::size_t limit = 0;
  evaluate::Metrics baseline;
  evaluate::Metrics everything;
  std::vector<Selection> selections;       ///< the main one, and then any that it is compared with
  std::optional<Selection> unconstrained;  ///< the main method without the user's choices, if there are some
  double inflation = 1;                    ///< of every interval, from standard_error_inflation()

  const Selection& main() const { return selections.front(); }

  /// Whether the main selection is worse than all the features, clearly and by enough to matter.
  bool falls_short() const;
  Estimate error(const evaluate::Metrics& metrics) const { return estimate_of(metrics, evaluate::loss_metric(task)); }
};

/// The part of the hierarchy that is drawn: all of it, up to a limit.
struct CorrelationMap {
  Features features;                  ///< in the hierarchy's order, each with its ancestors
  std::vector<std::int8_t> percents;  ///< the triangle below the diagonal, row by row
};

struct Outcome {
  Values settings;
  study::Screening screening;  ///< a Feature is a place among its features
  study::Description study;
  std::size_t usable_rows = 0;
  std::size_t searched_rows = 0;

  Hierarchy hierarchy;
  Likeness likeness;
  CorrelationMap map;
  std::vector<double> variance_shares;  ///< of the principal components, if they were computed
  std::vector<Ruling> rulings;          ///< at most one for each feature

  std::optional<Verification> verification;
  Features representatives;  ///< without a target: one of each group, and the features in none
  Names notes;

  const std::string& name(Feature feature) const { return screening.features[feature]; }
  Names names(std::span<const Feature> features) const { return names_of(features, screening.features); }
  std::size_t pins() const;

  /// How many features the selection could choose from.
  std::size_t candidates() const;

  /// How many features or components are kept: as near to `wanted` as the pins and the path allow, or else the
  /// recommended number.
  std::size_t size(std::optional<int> wanted = {}) const;

  /// The original features that are kept at that size.
  std::span<const Feature> kept(std::optional<int> wanted = {}) const;
};

}  // namespace assay::selection
