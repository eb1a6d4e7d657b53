#pragma once

#include <optional>
#include <string>

#include "core/base/schema.h"

namespace assay::selection {

/// Whatever is unset, or no longer fits the result, takes a default that suits the result.
struct View {
  std::optional<int> size;
  std::string feature;
  bool focus = false;
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

}  // namespace assay::selection
