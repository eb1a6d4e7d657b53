#pragma once

#include "core/base/schema.h"

namespace assay::survival {

struct View {
  std::optional<double> horizon;
  std::optional<double> period_value;
  std::string by;
  std::string row;
};

const Schema<View>& view_schema();
View read_view(const Values& values);

}  // namespace assay::survival
