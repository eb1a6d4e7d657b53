#include "core/boosting/findings/view_model.h"

#include <algorithm>
#include <numeric>

#include "core/analysis/view.h"

namespace assay::boosting {

std::size_t chosen_output(const Outcome& outcome, const View& view) {
  if (outcome.task != evaluate::Task::Multiclass) return 0;
  const auto chosen = std::ranges::find(outcome.classes, view.chosen_class);
  if (chosen != outcome.classes.end()) return static_cast<std::size_t>(chosen - outcome.classes.begin());
  const std::size_t classes = outcome.classes.size();
  std::vector<double> misses(classes);
  for (std::size_t cell = 0; outcome.evaluation && cell < classes * classes; ++cell) {
    if (cell / classes != cell % classes) misses[cell / classes] += outcome.evaluation->confusion[cell];
  }
  return static_cast<std::size_t>(std::ranges::max_element(misses) - misses.begin());
}

Field ViewModel::control(std::string_view key, Value in_force, const Names& choices) {
  return view_control(view_schema().fields(), key, std::move(in_force), choices_of(choices));
}

void ViewModel::offer_classes(Section& section) const {
  if (outcome.task == evaluate::Task::Multiclass) {
    section.controls.push_back(control("class", class_name(), outcome.classes));
  }
}

std::string ViewModel::score_unit() const {
  if (evaluate::has_classes(outcome.task)) return "log-odds of " + in_quotes(class_name());
  if (outcome.task == evaluate::Task::Ranking) return "ranking score";
  constexpr std::size_t longest_on_an_axis = 14;
  return outcome.target.size() > longest_on_an_axis ? "the prediction" : "predicted " + outcome.target;
}

std::vector<std::size_t> ViewModel::features_by_importance() const {
  std::vector<std::size_t> order(outcome.features());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t feature) { return importance(feature); });
  return order;
}

std::optional<std::size_t> place_among(const Rows& rows, Row row) {
  const auto found = std::ranges::lower_bound(rows, row);
  if (found == rows.end() || *found != row) return std::nullopt;
  return found - rows.begin();
}

}  // namespace assay::boosting
