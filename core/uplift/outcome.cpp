#include "core/uplift/outcome.h"

namespace assay::uplift {

std::string model_key(const Outcome& outcome, Method method) {
  if (method != Method::Column) return describe(method).key;
  const bool taken = outcome.has_model() && contains(method_descriptions(), outcome.score, &MethodDescription::key);
  return taken ? outcome.score + " (column)" : outcome.score;
}

std::string model_label(const Outcome& outcome, Method method) {
  if (method == Method::Logistic) return outcome.binary() ? "Logistic" : "Linear";
  return method == Method::Column ? outcome.score : describe(method).label;
}

}  // namespace assay::uplift
