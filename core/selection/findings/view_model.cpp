#include "core/selection/findings/view_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/view.h"

namespace assay::selection {
namespace {

std::optional<Feature> feature_named(const Outcome& outcome, const std::string& name) {
  const Features places = places_of({name}, outcome.screening.features);
  return places.empty() ? std::nullopt : std::optional(places.front());
}

/// For preference one that has stand-ins to show.
Feature first_to_show(const Outcome& outcome, std::span<const Feature> kept) {
  const auto has_stand_ins = [&](Feature feature) { return !outcome.likeness.stand_ins[feature].features.empty(); };
  if (const auto first = std::ranges::find_if(kept, has_stand_ins); first != kept.end()) return *first;
  return kept.empty() ? outcome.hierarchy.order.front() : kept.front();
}

}  // namespace

ViewModel::ViewModel(const Outcome& shown, View asked)
    : outcome(shown),
      view(std::move(asked)),
      settings(settings_schema().read(outcome.settings)),
      verification(outcome.verification ? &*outcome.verification : nullptr),
      size(outcome.size(view.size)),
      kept(outcome.kept(view.size)),
      clicked(feature_named(outcome, view.feature)),
      picked(clicked.value_or(first_to_show(outcome, kept))),
      rulings_(outcome.screening.features.size()),
      kept_marks_(rulings_.size()) {
  for (const Ruling& own : outcome.rulings) rulings_[own.feature] = &own;
  for (const Feature feature : kept) kept_marks_[feature] = true;
}

Field ViewModel::control(std::string_view key, Value in_force) const {
  return view_control(view_schema().fields(), key, std::move(in_force));
}

Standing ViewModel::standing(Feature feature) const {
  if (is_kept(feature)) return Standing::Kept;
  return kept_in_place_of(feature) ? Standing::StandIn : Standing::NotKept;
}

std::optional<Feature> ViewModel::kept_in_place_of(Feature feature) const {
  if (is_kept(feature)) return std::nullopt;
  if ((has_verdict(feature, Verdict::NearCopy) || has_verdict(feature, Verdict::Replaced)) &&
      is_kept(ruling(feature)->cause))
    return ruling(feature)->cause;
  const StandIns& stand_ins = outcome.likeness.stand_ins[feature];
  for (std::size_t place = 0; place < stand_ins.features.size(); ++place) {
    if (std::abs(stand_ins.correlations[place]) >= settings.group_correlation && is_kept(stand_ins.features[place]))
      return stand_ins.features[place];
  }
  return std::nullopt;
}

std::size_t ViewModel::times_replaced(Feature feature) const {
  if (!is_kept(feature)) return 0;
  const StandIns& stand_ins = outcome.likeness.stand_ins[feature];
  Features close;
  for (std::size_t place = 0; place < stand_ins.features.size(); ++place) {
    const Feature other = stand_ins.features[place];
    if (std::abs(stand_ins.correlations[place]) >= settings.group_correlation && !is_kept(other))
      close.push_back(other);
  }
  return static_cast<std::size_t>(std::ranges::count_if(verification->main().fold_choices, [&](const Features& choice) {
    return !contains(choice, feature) && std::ranges::find_first_of(choice, close) != choice.end();
  }));
}

std::string ViewModel::reason_for_keeping(Feature feature) const {
  if (has_verdict(feature, Verdict::Pinned)) return "kept, as you asked";
  if (contains(settings.swap_in, outcome.name(feature))) return "swapped in by you";
  return contains(settings.known, outcome.name(feature)) ? "kept: known to matter" : "kept";
}

std::string ViewModel::verdict(Feature feature) const {
  if (is_kept(feature)) return reason_for_keeping(feature);
  if (has_verdict(feature, Verdict::Barred)) return "left out by you";
  if (has_verdict(feature, Verdict::Replaced)) return "gave way to " + outcome.name(ruling(feature)->cause);
  if (const std::optional<Feature> other = kept_in_place_of(feature)) return "says the same as " + outcome.name(*other);
  return "not kept";
}

LegendEntry legend_entry(Standing standing) {
  if (standing == Standing::Kept) return {"Kept", kept_ink};
  return standing == Standing::StandIn ? LegendEntry{"Says the same as a kept one", stand_in_ink}
                                       : LegendEntry{"Not kept", neutral_ink};
}

std::string ViewModel::error_title() const {
  return has_classes(verification->task) ? "Error (log loss)"
                                         : fmt::format("Typical miss in {} (RMSE)", settings.target);
}

std::string unit_of(Method method) { return method == Method::Components ? "component" : "column"; }

std::string all_in_words(const Outcome& outcome) {
  return outcome.candidates() == 1 ? "the only column" : "all " + counted(outcome.candidates(), "column");
}

std::string choice_in_words(const ViewModel& view_model, const Selection& selection) {
  if (selection.recommended == 0) return "none beats guessing";
  if (selection.method == Method::Components) return "blends of all";
  return list_in_words(view_model.outcome.names(selection.first(selection.recommended)), 5);
}

}  // namespace assay::selection
