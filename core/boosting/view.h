#pragma once

#include <optional>
#include <string>

#include "core/base/schema.h"

namespace assay::boosting {

/// Whatever is unset, or no longer fits the result, takes a default that suits the result.
struct View {
  std::string chosen_class;
  std::optional<double> threshold;
  double top_percent = 10;
  std::string errors_by;
  std::string feature;
  std::string row;  ///< its number from 1, as a click gives it
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

}  // namespace assay::boosting
