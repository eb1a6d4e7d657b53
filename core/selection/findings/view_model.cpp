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
  if (!rulings_[feature]) return Standing::Untried;
  switch (rulings_[feature]->verdict) {
    case Verdict::Large:
      return kept_marks_[feature] ? Standing::KeptLarge : Standing::NotNeeded;
    case Verdict::Middling:
      return kept_marks_[feature] ? Standing::Kept : Standing::NotNeeded;
    case Verdict::Pinned:
      return Standing::Pinned;
    case Verdict::NearCopy:
      return Standing::NearCopy;
    case Verdict::Barred:
      return Standing::Barred;
    case Verdict::PassedOver:
      return Standing::Untried;
    default:
      return Standing::Dropped;
  }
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

std::string ViewModel::verdict_without_ruling(Feature feature) const {
  if (verification) {
    const Method method = verification->main().method;
    return method == Method::Hierarchy || method == Method::Published ? "not tried" : "not chosen";
  }
  const Features& stand_ins = outcome.likeness.stand_ins[feature].features;
  const auto like = std::ranges::find_if(stand_ins, [&](Feature other) { return is_kept(other); });
  return like == stand_ins.end() ? "not chosen" : fmt::format("like {}", outcome.name(*like));
}

std::string ViewModel::verdict(Feature feature) const {
  const Ruling* own = ruling(feature);
  if (!own) return verdict_without_ruling(feature);
  if (standing(feature) == Standing::NotNeeded) return "found, but not kept";
  switch (own->verdict) {
    case Verdict::Large:
      return "kept: large gain";
    case Verdict::Middling:
      return "kept";
    case Verdict::Outdone:
      return fmt::format("outdone by {}", outcome.name(own->cause));
    case Verdict::NearCopy:
      return fmt::format("near copy of {}", outcome.name(own->cause));
    case Verdict::PassedOver:
      return fmt::format("like {}, which failed", outcome.name(own->cause));
    case Verdict::Pinned:
      return "pinned";
    case Verdict::Barred:
      return "barred";
    default:
      return "dropped";
  }
}

LegendEntry legend_entry(Standing standing) {
  switch (standing) {
    case Standing::KeptLarge:
      return {"Large gain", 2};
    case Standing::Kept:
      return {"Kept", 0};
    case Standing::Pinned:
      return {"Pinned", 4};
    case Standing::NotNeeded:
      return {"Not kept", 5};
    case Standing::Dropped:
      return {"Dropped", loss_ink};
    case Standing::NearCopy:
      return {"Near copy", 1};
    case Standing::Barred:
      return {"Barred", 6};
    case Standing::Untried:
      return {"Other", neutral_ink};
  }
  return {};
}

std::string ViewModel::error_name() const { return has_classes(verification->task) ? "log loss" : "RMSE"; }

std::string ViewModel::error_title() const {
  return has_classes(verification->task) ? "Log loss" : fmt::format("RMSE of {}", settings.target);
}

std::string unit_of(Method method) { return method == Method::Components ? "component" : "feature"; }

std::string choice_in_words(const ViewModel& view_model, const Selection& selection) {
  if (selection.recommended == 0) return "none beats the baseline";
  if (selection.method == Method::Components) return "blends of all";
  return list_in_words(view_model.outcome.names(selection.first(selection.recommended)), 5);
}

}  // namespace assay::selection
