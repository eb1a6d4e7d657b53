#pragma once

#include <span>
#include <string>

#include "core/uplift/findings/view_model.h"

/// What the sections that lead to a decision share.
namespace assay::uplift {

struct NamedPlan {
  std::string name;
  Plan plan;
};

/// Plans side by side.
Listing plans_listing(const ViewModel& view_model, std::span<const NamedPlan> plans);

Action scores_action();

}  // namespace assay::uplift
