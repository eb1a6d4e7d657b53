#include "core/uplift/input/sample.h"

namespace assay::uplift {
namespace {

/// A list that the sample does without stays empty.
template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const std::uint32_t> places) {
  if (items.empty()) return {};
  std::vector<T> chosen;
  chosen.reserve(places.size());
  for (const std::uint32_t place : places) chosen.push_back(items[place]);
  return chosen;
}

}  // namespace

Sample take(const Sample& sample, std::span<const std::uint32_t> places) {
  return {.rows = picked(sample.rows, places),
          .treated = picked(sample.treated, places),
          .outcomes = picked(sample.outcomes, places),
          .weights = picked(sample.weights, places),
          .clusters = picked(sample.clusters, places),
          .binary = sample.binary};
}

}  // namespace assay::uplift
