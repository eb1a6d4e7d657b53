#pragma once

#include <optional>

#include "core/study/description.h"
#include "core/study/groups.h"
#include "core/study/splits.h"

/// What the rows of a table are, found from its values. Every split and resample of a model comes from here.
namespace assay::study {

struct Study {
  Screening screening;
  Description description;
  Groups groups;               ///< copies and units: never on both sides of a split, and resampled as one
  std::optional<Column> time;  ///< the date of each row's event, or the order that the user named
  Groups periods;              ///< stretches of that time, where the test is forwards
  int seed = default_seed;

  /// For splits of `scheme` that keep the groups whole. `strata` is as in SplitPlan.
  SplitPlan split_plan(Scheme scheme, std::span<const double> strata) const;

  /// What a model's own inner folds are made of, by row of the table. Empty for single rows.
  const Groups& inner_groups() const { return periods.empty() ? groups : periods; }

  /// The independent group of each of the `tested` rows, for intervals. Empty for single rows.
  std::vector<Code> resampling_groups(std::span<const Row> tested) const;
};

struct Roles {
  const evaluate::Target* target = nullptr;  ///< its rows are those that take part; without one, all do
  Names others;                              ///< columns with a role of their own, which are no features
  const Column* lists = nullptr;             ///< in ranking: rows that share a value are never parted
};

/// Screens the columns, and finds copies, units, the counter and the dates.
Study make_study(const Table& table, const Settings& settings, const Roles& roles, int seed, Names& notes,
                 const Progress& progress = {});

/// The same for a model that is to predict `target`, whose extreme rows it sets aside. It also settles whether the test
/// is on later rows. `roles.target` is not read.
Study make_prediction_study(const Table& table, const PredictionSettings& settings, Validation validation,
                            evaluate::Target& target, Roles roles, int seed, Names& notes,
                            const Progress& progress = {});

/// Forwards if the study says so. Otherwise a hold-out where that tests enough independent rows, also of the rarer
/// classes, and else folds.
Scheme default_scheme(const Study& study, const evaluate::Target& target);

}  // namespace assay::study
