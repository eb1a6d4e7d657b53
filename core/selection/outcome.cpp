#include "core/selection/outcome.h"

#include <algorithm>
#include <cmath>

#include "core/selection/trials/judge.h"

namespace assay::selection {

std::size_t Selection::times_chosen(Feature feature) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(fold_choices, [&](const Features& choice) { return contains(choice, feature); }));
}

bool Verification::falls_short() const {
  const auto loss = [&](const evaluate::Metrics& metrics) {
    return std::pow(error(metrics).value, has_classes(task) ? 1 : 2);
  };
  return main().over_everything.low > 0 &&
         is_worth_having(loss(main().metrics) - loss(everything), loss(baseline) - loss(everything));
}

std::size_t Outcome::pins() const {
  return static_cast<std::size_t>(std::ranges::count(rulings, Verdict::Pinned, &Ruling::verdict));
}

std::size_t Outcome::candidates() const {
  return screening.features.size() -
         static_cast<std::size_t>(std::ranges::count(rulings, Verdict::Barred, &Ruling::verdict));
}

std::size_t Outcome::size(std::optional<int> wanted) const {
  if (!verification) return representatives.size();
  const Selection& main = verification->main();
  if (!wanted) return main.recommended;
  return std::min(std::max(static_cast<std::size_t>(*wanted), pins()), main.search.path.size());
}

std::span<const Feature> Outcome::kept(std::optional<int> wanted) const {
  if (!verification) return representatives;
  const Selection& main = verification->main();
  return main.first(main.method == Method::Components ? 0 : size(wanted));
}

}  // namespace assay::selection
