#pragma once

#include "core/selection/outcome.h"

namespace assay::selection {

struct View {
  std::optional<int> size;
  std::string feature;
  bool focus = false;
};

const Schema<View>& view_schema();

/// Whatever does not fit the outcome is left unset.
View read_view(const Outcome& outcome, const Values& values);

}  // namespace assay::selection
