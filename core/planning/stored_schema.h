#pragma once

#include "core/base/stored_schema.h"
#include "core/planning/outcome.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::planning {

constexpr auto stored_schema(stored::Type<TestDesign>) {
  return stored::Record{
      "planning.design",
      stored::Member{"level", &TestDesign::level},
      stored::Member{"deviation", &TestDesign::deviation},
      stored::Member{"treatments", &TestDesign::treatments},
      stored::Member{"control_share", &TestDesign::control_share},
      stored::Member{"cluster_size", &TestDesign::cluster_size},
      stored::Member{"correlation", &TestDesign::correlation},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "planning.result",
      stored::Member{"design", &Outcome::design},
      stored::Member{"lift", &Outcome::lift},
      stored::Member{"power", &Outcome::power},
      stored::Member{"per_day", &Outcome::per_day},
      stored::Member{"stratify", &Outcome::stratify},
      stored::Member{"cluster", &Outcome::cluster},
      stored::Member{"seed", &Outcome::seed},
  };
}

}  // namespace assay::planning
