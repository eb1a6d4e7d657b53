#include "core/selection/findings/scene.h"

#include <fmt/format.h>

namespace assay::selection {

Scene::Scene(const Outcome& shown, const View& view)
    : outcome(shown),
      settings(settings_schema().read(shown.settings)),
      verification(shown.verification ? &*shown.verification : nullptr),
      kept(shown.kept(view.size)),
      focus(view.focus),
      rulings_(shown.screening.features.size()),
      kept_marks_(rulings_.size()) {
  size = verification ? std::optional<std::size_t>(view.size).value_or(verification->main().recommended) : kept.size();
  for (const Ruling& ruling : outcome.rulings) rulings_[ruling.feature] = &ruling;
  for (const Feature feature : kept) kept_marks_[feature] = true;

  const Names& names = outcome.screening.features;
  const auto has_stand_ins = [&](Feature feature) { return !outcome.likeness.stand_ins[feature].features.empty(); };
  if (const auto clicked = std::ranges::find(names, view.feature); clicked != names.end()) {
    picked = static_cast<Feature>(clicked - names.begin());
    picked_by_reader = true;
  } else if (const auto first = std::ranges::find_if(kept, has_stand_ins); first != kept.end()) {
    picked = *first;
  } else {
    picked = kept.empty() ? outcome.hierarchy.order.front() : kept.front();
  }
}

Standing Scene::standing(Feature feature) const {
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

std::size_t Scene::times_replaced(Feature feature) const {
  if (!is_kept(feature)) return 0;
  const StandIns& stand_ins = outcome.likeness.stand_ins[feature];
  Features close;
  for (std::size_t place = 0; place < stand_ins.features.size(); ++place) {
    const Feature other = stand_ins.features[place];
    if (std::abs(stand_ins.correlations[place]) >= settings.group_correlation && !is_kept(other))
      close.push_back(other);
  }
  return static_cast<std::size_t>(std::ranges::count_if(verification->main().fold_choices, [&](const Features& choice) {
    return std::ranges::count(choice, feature) == 0 && std::ranges::find_first_of(choice, close) != choice.end();
  }));
}

std::string Scene::verdict(Feature feature) const {
  const Ruling* ruling = rulings_[feature];
  if (!ruling && verification) return verification->main().method <= Method::Published ? "not tried" : "not chosen";
  if (!ruling) {
    const Features& stand_ins = outcome.likeness.stand_ins[feature].features;
    const auto like = std::ranges::find_if(stand_ins, [&](Feature other) { return is_kept(other); });
    return like == stand_ins.end() ? "not chosen" : fmt::format("like {}", outcome.name(*like));
  }
  if (standing(feature) == Standing::NotNeeded) return "found, but not kept";
  switch (ruling->verdict) {
    case Verdict::Large:
      return "kept: large gain";
    case Verdict::Middling:
      return "kept";
    case Verdict::Tiny:
      return "dropped";
    case Verdict::Outdone:
      return fmt::format("outdone by {}", outcome.name(ruling->cause));
    case Verdict::NearCopy:
      return fmt::format("near copy of {}", outcome.name(ruling->cause));
    case Verdict::PassedOver:
      return fmt::format("like {}, which failed", outcome.name(ruling->cause));
    default:
      return ruling->verdict == Verdict::Pinned ? "pinned" : "barred";
  }
}

LegendEntry legend_entry(Standing standing) {
  static const std::vector<LegendEntry> entries = {{"Large gain", 2}, {"Kept", 0},           {"Pinned", 4},
                                                   {"Not kept", 5},   {"Dropped", loss_ink}, {"Near copy", 1},
                                                   {"Barred", 6},     {"Other", neutral_ink}};
  return entries[static_cast<std::size_t>(standing)];
}

std::string Scene::error_name() const { return has_classes(verification->task) ? "log loss" : "RMSE"; }

std::string Scene::error_title() const {
  return has_classes(verification->task) ? "Log loss" : fmt::format("RMSE of {}", settings.target);
}

std::string compared(const Estimate& excess, std::string_view other) {
  if (excess.low > 0) return fmt::format("{} higher than {}", in_words(excess), other);
  if (excess.high < 0)
    return fmt::format("{} lower than {}", in_words(Estimate{-excess.value, -excess.high, -excess.low}), other);
  if (excess.value == 0) return fmt::format("the same as {}", other);
  return fmt::format("not clearly different from {}: {}", other, in_words(excess, NumberStyle::Signed));
}

std::string unit_of(Method method) { return method == Method::Components ? "component" : "feature"; }

std::string choice_in_words(const Scene& scene, const Selection& selection) {
  if (selection.recommended == 0) return "none beats the baseline";
  if (selection.method == Method::Components) return "blends of all";
  return list_in_words(scene.outcome.names(selection.first(selection.recommended)), 5);
}

Ink ink_of(Method method, Method main) {
  return method == main ? 0 : static_cast<Ink>(method) + (method < main ? 1 : 0);
}

Series error_series(const Selection& selection, std::string name, Ink ink) {
  Series series{.name = std::move(name), .mark = Mark::LineAndPoints, .ink = ink};
  for (const Estimate& error : selection.curve) {
    series.x.push_back(static_cast<double>(series.y.size()));
    series.y.push_back(error.value);
    series.low.push_back(error.low);
    series.high.push_back(error.high);
  }
  return series;
}

Series everything_series(const Scene& scene, std::size_t size) {
  const double error = scene.verification->error(scene.verification->everything).value;
  return {.name = fmt::format("All {}", counted(scene.outcome.screening.features.size(), "feature")),
          .mark = Mark::DashedLine,
          .ink = neutral_ink,
          .x = {0, static_cast<double>(std::max<std::size_t>(size, 1))},
          .y = {error, error}};
}

}  // namespace assay::selection
