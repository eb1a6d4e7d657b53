#pragma once

#include "core/base/schema.h"

namespace assay::forecast {

struct View {
  std::string shown;
  std::optional<int> periods;
};

const Schema<View>& view_schema();
View read_view(const Values& values);

}  // namespace assay::forecast
