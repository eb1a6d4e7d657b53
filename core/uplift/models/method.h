#pragma once

#include <span>
#include <string>

namespace assay::uplift {

/// Where a ranking of people comes from.
enum class Method { TwoModel, Logistic, S, X, R, Dr, Transformed, Forest, Average, Response, Column };

inline bool can_be_asked_for(Method method) {
  return method != Method::Average && method != Method::Response && method != Method::Column;
}

struct MethodDescription {
  Method method = Method::Average;
  std::string key;
  std::string label;
  std::string explanation;
};

std::span<const MethodDescription> method_descriptions();

const MethodDescription& describe(Method method);

}  // namespace assay::uplift
