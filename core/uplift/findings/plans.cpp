#include "core/uplift/findings/plans.h"

#include <algorithm>

#include "core/uplift/exports.h"

namespace assay::uplift {

Listing plans_listing(const ViewModel& view_model, std::span<const NamedPlan> plans) {
  const bool priced = std::ranges::any_of(view_model.outcome.arms, [&](const ArmOutcome& arm) {
    return economics_of(view_model.outcome, arm, view_model.view).cost.has_value();
  });
  Listing listing{
      .title = "The alternatives",
      .how_to_read = "Each is measured against treating no one, with its 95% interval.",
      .headings = {{"Treat"}, {"People", NumberStyle::Count}, {view_model.extra_title(), view_model.extra_style()}}};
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
