#include "core/uplift/outcome.h"

#include <algorithm>
#include <numeric>

namespace assay::uplift {

std::vector<double> importances_of(const Outcome& outcome) {
  std::vector<double> shares;
  for (const learn::SourceColumn& input : outcome.encoding.columns) {
    double& share = shares.emplace_back();
    for (const ArmOutcome& arm : outcome.arms) {
      const auto driver = std::ranges::find(arm.drivers, input.name, &Driver::feature);
      if (driver != arm.drivers.end()) share += driver->importance;
    }
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (!(total > 0)) return {};
  for (double& share : shares) share /= total;
  return shares;
}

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
