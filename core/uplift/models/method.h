#pragma once

#include <span>
#include <string>

#include "core/analysis/figure.h"

namespace assay::uplift {

/// Where a ranking of people comes from. Those up to Forest can be asked for.
enum class Method { TwoModel, Logistic, S, X, R, Dr, Transformed, Forest, Average, Response, Column };

struct MethodDescription {
  std::string key;
  std::string label;
  std::string explanation;
  Ink ink = 0;
};

/// In the order of Method.
std::span<const MethodDescription> method_descriptions();

const MethodDescription& describe(Method method);

}  // namespace assay::uplift
