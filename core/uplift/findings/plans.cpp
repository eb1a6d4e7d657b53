#include "core/uplift/findings/plans.h"

#include <algorithm>

#include "core/uplift/exports.h"

namespace assay::uplift {

Listing plans_listing(const Scene& scene, std::span<const NamedPlan> plans) {
  const bool priced = std::ranges::any_of(scene.outcome.arms, [&](const ArmOutcome& arm) {
    return economics_of(scene.outcome, arm, scene.view).cost.has_value();
  });
  Listing listing{.title = "The alternatives",
                  .how_to_read = "Each is measured against treating no one, with its 95% interval.",
                  .headings = {{"Treat"}, {"People", NumberStyle::Count}, {scene.extra_title(), scene.extra_style()}}};
  if (priced) append(listing.headings, {{"Cost", NumberStyle::Money}, {"Profit", NumberStyle::Money}});
  for (const auto& [name, plan] : plans) {
    listing.rows.push_back({name, std::round(plan.people), plan.extra, plan.spend, plan.profit});
    listing.rows.back().resize(listing.headings.size());
  }
  return listing;
}

Action scores_action() {
  return {.label = "Export every score",
          .help = "Saves the whole table with each row's predicted uplift and, with several treatments, the best one.",
          .kind = ActionKind::Export,
          .target = std::string(scores_export)};
}

}  // namespace assay::uplift
