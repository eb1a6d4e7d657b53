#pragma once

#include <string>

#include "core/base/values.h"

namespace assay {

enum class ActionKind {
  SetView,  ///< lays `changes` over the view
  Rerun,    ///< lays `changes` over the settings, and runs again
  Start,    ///< starts an analysis of kind `target` on the same data, with `changes` as its settings
  AddStep,  ///< adds a step of kind `target` to the table, with `changes` as its settings
  Export,   ///< offers Result::exported(`target`) as a table of the project, or as a file
};

/// A button. Reports leave it out.
struct Action {
  std::string label;
  std::string help;
  ActionKind kind = ActionKind::SetView;
  std::string target;
  Values changes;

  bool operator==(const Action&) const = default;
};

}  // namespace assay
