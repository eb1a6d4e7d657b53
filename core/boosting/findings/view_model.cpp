#include "core/boosting/findings/view_model.h"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/analysis/view.h"
#include "core/base/text.h"
#include "core/boosting/deciding/reasons.h"
#include "core/evaluate/names.h"

namespace assay::boosting {

namespace {

std::optional<Row> row_numbered(std::string text, const Table& table) {
  std::erase_if(text, [](char letter) { return letter == ',' || letter == ' '; });
  std::size_t number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1 || number > table.rows()) return std::nullopt;
  return static_cast<Row>(number - 1);
}

}  // namespace

Field ViewModel::control(std::string_view key, Value in_force, const Names& choices) {
  return view_control(view_schema().fields(), key, std::move(in_force), choices_of(choices));
}

void ViewModel::offer_classes(Section& section) const {
  if (outcome.task == evaluate::Task::Multiclass) {
    section.controls.push_back(control("class", class_name(), outcome.classes));
  }
}

Axis ViewModel::effect_axis(const std::string& opening) const {
  if (evaluate::has_classes(outcome.task))
    return {opening + "the chance of " + in_quotes(class_name()), NumberStyle::Points};
  if (outcome.task == evaluate::Task::Ranking) return {opening + "the ranking score"};
  constexpr std::size_t longest_on_an_axis = 14;
  return {opening + (outcome.target.size() > longest_on_an_axis ? "the prediction" : "predicted " + outcome.target)};
}

std::vector<double> ViewModel::effects_at(std::size_t place) const {
  std::vector<double> parts(outcome.features());
  for (std::size_t feature = 0; feature < parts.size(); ++feature)
    parts[feature] = explanation().at(place, output, feature);
  if (evaluate::has_classes(outcome.task)) to_probability_parts(parts, explanation().baselines[output]);
  return parts;
}

std::vector<std::vector<double>> ViewModel::effects_of(std::span<const std::size_t> features) const {
  std::vector<std::vector<double>> effects(features.size());
  for (std::size_t place = 0; place < explanation().rows.size(); ++place) {
    const std::vector<double> parts = effects_at(place);
    for (std::size_t i = 0; i < features.size(); ++i) effects[i].push_back(parts[features[i]]);
  }
  return effects;
}

std::string ViewModel::row_label(Row row) const {
  return outcome.id.empty() ? std::to_string(row + 1) : table.column(outcome.id).text(row);
}

std::optional<Row> ViewModel::row_called(const std::string& label) const {
  if (label.empty() || outcome.id.empty()) return row_numbered(label, table);
  const Column& ids = table.column(outcome.id);
  const std::string_view text = trimmed(label);
  std::ptrdiff_t row = 0;
  if (ids.is_category()) {
    auto level = std::ranges::find(ids.levels(), text);
    if (level == ids.levels().end()) level = std::ranges::find(ids.levels(), evaluate::folded(text), evaluate::folded);
    row = std::ranges::find(ids.codes(), level - ids.levels().begin()) - ids.codes().begin();
  } else {
    double number = blank;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size())
      return std::nullopt;
    row = std::ranges::find(ids.numbers(), number) - ids.numbers().begin();
  }
  return row < std::ssize(ids) ? std::optional(static_cast<Row>(row)) : std::nullopt;
}

std::string ViewModel::row_name(Row row) const {
  if (outcome.id.empty()) return "Row " + row_label(row);
  return outcome.id + " " + in_quotes(row_label(row));
}

std::optional<Row> ViewModel::chosen_row() const {
  return view.id.empty() ? row_numbered(view.row, table) : row_called(view.id);
}

std::vector<std::size_t> ViewModel::features_by_importance() const {
  if (!ranking.empty()) return ranking;
  ranking.resize(outcome.features());
  std::iota(ranking.begin(), ranking.end(), std::size_t{0});
  std::ranges::stable_sort(ranking, std::greater(), [&](std::size_t feature) { return importance(feature); });
  if (!outcome.explanation || outcome.task != evaluate::Task::Binary) return ranking;
  // The plots show points of probability, whose order can differ from that of log-odds.
  const auto leaders = std::span(ranking).first(std::min(ranking.size(), most_plotted_features));
  std::vector<double> sizes(ranking.size());
  for (std::size_t i = 0; const std::vector<double>& effects : effects_of(leaders)) {
    for (const double effect : effects) sizes[leaders[i]] += std::abs(effect);
    ++i;
  }
  std::ranges::stable_sort(leaders, std::greater(), [&](std::size_t feature) { return sizes[feature]; });
  return ranking;
}

std::optional<std::size_t> place_among(const Rows& rows, Row row) {
  const auto found = std::ranges::lower_bound(rows, row);
  if (found == rows.end() || *found != row) return std::nullopt;
  return found - rows.begin();
}

}  // namespace assay::boosting
