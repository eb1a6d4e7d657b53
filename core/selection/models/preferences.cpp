#include "core/selection/models/preferences.h"

#include <algorithm>
#include <cmath>

#include "core/selection/structure/groups.h"

namespace assay::selection {
namespace {

/// The absolute correlation from which two features are taken to say the same thing.
constexpr float close_likeness = 0.8F;
constexpr auto copy_likeness = static_cast<float>(near_copy_correlation);
constexpr double errors_to_overrule_the_user = 2;

struct Match {
  Feature feature = no_feature;
  float likeness = -1;
};

Match most_like(Context& context, Feature feature, const Features& candidates) {
  Match best;
  for (const Feature other : candidates) {
    // A curved copy, such as a logarithm, is closer than its correlation says.
    const float least = contains(context.copies().of(feature), other) ? copy_likeness : 0;
    const float likeness = std::max(std::abs(correlation(context.points(), feature, other)), least);
    if (likeness > best.likeness) best = {other, likeness};
  }
  return best;
}

/// Those ahead of `entering` on the path, or all if it is not there, that the user has not asked for.
Features replaceable(const Features& path, Feature entering, const Rules& rules, const Features& asked_for) {
  Features ahead(path.begin(), std::ranges::find(path, entering));
  std::erase_if(ahead, [&](Feature feature) { return contains(rules.pins, feature) || contains(asked_for, feature); });
  return ahead;
}

Features replaced(Features path, Feature leaving, Feature entering) {
  std::erase(path, entering);
  std::ranges::replace(path, leaving, entering);
  return path;
}

void replace_on_path(Search& search, Feature leaving, Feature entering) {
  search.path = replaced(std::move(search.path), leaving, entering);
  search.rulings.push_back({.feature = leaving, .verdict = Verdict::Replaced, .cause = entering});
  search.lasso = {};  // its lines were those of the old path
}

}  // namespace

void prefer_known(Context& context, const Rules& rules, Search& search) {
  const auto does_clearly_better = [&](const Features& one, const Features& other) {
    return context.judge().improves(context.trial(other), context.trial(one), errors_to_overrule_the_user);
  };
  for (const Feature known : rules.known) {
    const auto [rival, likeness] = most_like(context, known, replaceable(search.path, known, rules, rules.known));
    if (likeness < stand_in_floor) continue;
    const auto places = static_cast<std::size_t>(std::ranges::find(search.path, rival) - search.path.begin()) + 1;
    const bool loses =
        likeness < close_likeness &&
        does_clearly_better(leading(search.path, places), leading(replaced(search.path, rival, known), places));
    if (loses) continue;
    replace_on_path(search, rival, known);
    Features longer = search.path;
    longer.push_back(rival);
    if (likeness < copy_likeness && longer.size() <= rules.limit && does_clearly_better(longer, search.path))
      search.path = std::move(longer);
  }
}

void make_swaps(Context& context, const Rules& rules, Search& search) {
  Features waiting = rules.swapped_out;
  for (const Feature entering : rules.swapped_in) {
    const Feature named = most_like(context, entering, waiting).feature;
    std::erase(waiting, named);
    const Features ahead = replaceable(search.path, entering, rules, rules.swapped_in);
    const Match leaving = contains(ahead, named) ? Match{named, 1} : most_like(context, named, ahead);
    if (leaving.likeness >= close_likeness) replace_on_path(search, leaving.feature, entering);
  }
}

}  // namespace assay::selection
