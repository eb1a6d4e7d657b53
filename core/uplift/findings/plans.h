#pragma once

#include <span>
#include <string>

#include "core/uplift/findings/scene.h"

/// What the sections that lead to a decision share.
namespace assay::uplift {

struct NamedPlan {
  std::string name;
  Plan plan;
};

/// Plans side by side.
Listing plans_listing(const Scene& scene, std::span<const NamedPlan> plans);

Action scores_action();

}  // namespace assay::uplift
