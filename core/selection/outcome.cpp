#include "core/selection/outcome.h"

namespace assay::selection {

std::size_t Selection::times_chosen(Feature feature) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      fold_choices, [&](const Features& choice) { return std::ranges::count(choice, feature) > 0; }));
}

Names Outcome::names(std::span<const Feature> features) const {
  Names listed;
  for (const Feature feature : features) listed.push_back(name(feature));
  return listed;
}

std::span<const Feature> Outcome::kept(std::optional<std::size_t> size) const {
  if (!verification) return representatives;
  const Selection& main = verification->main();
  return main.first(main.method == Method::Components ? 0 : size.value_or(main.recommended));
}

}  // namespace assay::selection
