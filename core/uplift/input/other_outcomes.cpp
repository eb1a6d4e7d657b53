#include "core/uplift/input/other_outcomes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/analysis/yes_no.h"
#include "core/base/lists.h"
#include "core/evaluate/names.h"

namespace assay::uplift {
namespace {

/// The outcome's value where nothing happened: zero, the class that means no, or else the commoner class.
double nothing_happened(const Experiment& experiment) {
  if (!experiment.binary()) return 0;
  const Names& classes = experiment.outcome.classes;
  if (means_no(classes[0]) || means_no(classes[1])) return means_no(classes[1]);
  const std::vector<std::size_t> counts = experiment.outcome.class_counts(experiment.rows());
  return counts[1] > counts[0];
}

/// Rows by whether the column holds something, and then by whether the outcome does.
using Crossing = std::array<std::array<double, 2>, 2>;

Crossing crossing_of(const Column& column, const Experiment& experiment, double nothing) {
  std::vector<bool> level_is_no;
  for (const std::string& level : column.levels()) level_is_no.push_back(means_no(level));
  const auto holds_something = [&](Row row) -> bool {
    if (column.is_blank_at(row)) return false;
    return column.is_category() ? !level_is_no[static_cast<std::size_t>(column.codes()[row])]
                                : column.numbers()[row] != 0;
  };
  Crossing counts = {};
  for (const Row row : experiment.rows()) ++counts[holds_something(row)][experiment.outcome.values[row] != nothing];
  return counts;
}

/// Whether chance would have put many rows in this cell, and it has hardly any.
bool is_all_but_empty(const Crossing& counts, std::size_t column, std::size_t outcome) {
  constexpr double telling_count = 20;
  const double rows = counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1];
  const double expected = (counts[column][0] + counts[column][1]) * (counts[0][outcome] + counts[1][outcome]) / rows;
  return expected >= telling_count && counts[column][outcome] <= 0.02 * expected;
}

bool is_marked_alike(const std::string& name, const std::string& outcome) {
  const Names own = words_of(name);
  const Names other = words_of(outcome);
  if (own.empty() || other.empty()) return false;
  const bool same_start = own.front() == other.front() && evaluate::has_word(own.front(), "out outcome post after y");
  const bool same_end = own.back() == other.back() && evaluate::has_word(own.back(), "outcome post after");
  return (same_start || same_end) && !evaluate::has_word(name, "pre prior previous before baseline lag code");
}

}  // namespace

bool is_blank_for_nothing(const Column& column, const Experiment& experiment) {
  const double nothing = nothing_happened(experiment);
  return std::ranges::all_of(experiment.rows(), [&](Row row) {
    return column.is_blank_at(row) == (experiment.outcome.values[row] == nothing);
  });
}

Names OtherOutcomes::all() const {
  Names names = followers;
  append(names, precursors);
  append(names, namesakes);
  return names;
}

OtherOutcomes find_other_outcomes(const Experiment& experiment, const Names& known) {
  const double nothing = nothing_happened(experiment);
  OtherOutcomes found;
  for (const std::string& name : experiment.study.screening.features) {
    if (contains(known, name)) continue;
    const Crossing counts = crossing_of(experiment.table.column(name), experiment, nothing);
    if (is_all_but_empty(counts, 1, 0)) {
      found.followers.push_back(name);
    } else if (is_all_but_empty(counts, 0, 1)) {
      found.precursors.push_back(name);
    } else if (is_marked_alike(name, experiment.outcome.name)) {
      found.namesakes.push_back(name);
    }
  }
  return found;
}

Names in_words(const OtherOutcomes& found, const Experiment& experiment) {
  constexpr std::size_t most_outcomes_named = 200;
  const std::string outcome = in_quotes(experiment.outcome.name);
  std::string nothing = "zero";
  if (experiment.binary()) {
    const std::string& value = experiment.outcome.classes[static_cast<std::size_t>(nothing_happened(experiment))];
    if (value != "0") nothing = in_quotes(value);
  }
  const auto subject = [](const Names& names) {
    return quoted_list(names, most_outcomes_named) + (names.size() == 1 ? " is" : " are");
  };
  Names sentences;
  if (!found.followers.empty()) {
    sentences.push_back(fmt::format("{} zero or blank wherever {} is {}, as if measured along with the outcome.",
                                    subject(found.followers), outcome, nothing));
  }
  if (!found.precursors.empty()) {
    sentences.push_back(fmt::format("{} is {} wherever {} zero or blank, as if that were a step on the way to it.",
                                    outcome, nothing, subject(found.precursors)));
  }
  if (!found.namesakes.empty())
    sentences.push_back(fmt::format("{} named as an outcome, like {}.", subject(found.namesakes), outcome));
  return sentences;
}

}  // namespace assay::uplift
