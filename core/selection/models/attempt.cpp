#include "core/selection/models/attempt.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/selection/models/components.h"
#include "core/selection/models/methods.h"
#include "core/selection/models/preferences.h"
#include "core/selection/trials/size.h"

namespace assay::selection {
namespace {

/// The path was chosen on the very rows that judge it here. The best of p useless features gains about log p in
/// log-likelihood by chance, so each is charged half of that on top of what cross-validation charges.
double charge_for_searching(const Material& material, double least_loss) {
  const double likelihood =
      std::log(static_cast<double>(material.width())) / 2 / static_cast<double>(material.training);
  return material.response.has_classes() ? likelihood : 2 * least_loss * likelihood;
}

Attempt follow(Context& context, Search search, std::size_t pins) {
  Attempt attempt{.search = std::move(search)};
  std::vector<std::vector<double>> losses;
  double least_loss = context.judge().no_skill();
  const Trial* before = nullptr;
  for (std::size_t size = 0; size <= attempt.search.path.size(); ++size) {
    const Trial& trial = context.trial(leading(attempt.search.path, size));
    if (before) attempt.contributions.push_back(context.judge().contribution(*before, trial));
    attempt.predicted.push_back(trial.predicted);
    losses.push_back(trial.losses);
    least_loss = std::min(least_loss, trial.loss);
    before = &trial;
  }
  attempt.size = smallest_as_good_as_best(losses, {.least = std::max<std::size_t>(pins, 1),
                                                   .charge = charge_for_searching(context.material(), least_loss),
                                                   .sampling = context.judge().sampling()});
  return attempt;
}

Attempt attempt_components(Context& context, const Rules& rules) {
  Material material = context.material();
  material.features = principal_components(context, rules.allowed(material.width()), rules.limit).scores;
  if (material.width() == 0) return follow(context, {}, 0);
  Search search{.path = all_features(material.width())};
  Context rotated(std::move(material), context.judge_kind(), context.progress());
  return follow(rotated, std::move(search), 0);
}

}  // namespace

Attempt attempt_selection(Context& context, Method method, const Rules& rules) {
  const auto following = [&](auto find) {
    Search search = find(context, rules);
    // The lasso has the user's knowledge in its penalty.
    if (method != Method::Lasso) prefer_known(context, rules, search);
    make_swaps(context, rules, search);
    return follow(context, std::move(search), rules.pins.size());
  };
  switch (method) {
    case Method::Hierarchy:
      return following(search_hierarchy);
    case Method::Published:
      return following(search_as_published);
    case Method::Mrmr:
      return following(search_mrmr);
    case Method::Lasso:
      return following(search_lasso);
    case Method::Stepwise:
      return following(search_stepwise);
    case Method::Boruta:
      return following(search_boruta);
    case Method::Components:
      break;
  }
  return attempt_components(context, rules);
}

}  // namespace assay::selection
