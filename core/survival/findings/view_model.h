#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/survival/models/life_table.h"
#include "core/survival/outcome.h"
#include "core/survival/view.h"

namespace assay::survival {

/// The outcome as one view shows it.
struct ViewModel {
  ViewModel(const Outcome& shown, const Table& rows, const View& chosen);

  const Outcome& outcome;
  const Table& table;
  const View& view;
  double horizon;
  KaplanMeier curve;
  std::vector<LifeInterval> intervals;
  std::vector<double> going;  ///< for each of `outcome.remaining`, the chance of going within the horizon from now

  /// How many of those still there will go within the horizon.
  Estimate expected_to_go() const;

  /// The bottlenecks, the one that costs most rows first.
  std::vector<LifeInterval> bottlenecks() const;

  std::string span(double time) const { return span_in_words(outcome.reading, time); }

  /// "months", or the name of the column where the unit has none.
  std::string units() const;

  /// "month 12", "days 20 to 30".
  std::string interval_name(const LifeInterval& interval) const;
  Axis time_axis() const;
  Field control(std::string_view key, Value in_force, std::vector<Choice> choices = {}) const;
  Field horizon_control() const { return control("horizon", horizon); }
};

inline Axis staying_axis(std::string title = "Still there") {
  return {.title = std::move(title), .style = NumberStyle::Percent, .min = 0, .max = 1};
}

struct Comparison {
  std::string column;  ///< the key of its choice
  Names names;         ///< empty if the rows are not grouped
  std::vector<Spells> groups;
  LogRank test;
};

/// By the view's column, or else the strongest driver.
Comparison compare_groups(const Outcome& outcome, const Table& table, const View& view);

/// The columns that rows can be compared by, after the choice of none.
std::vector<Choice> comparison_choices(const Outcome& outcome, const Table& table);

}  // namespace assay::survival
