#include "core/selection/input/feature.h"

#include <algorithm>
#include <numeric>

namespace assay::selection {

Features all_features(std::size_t count) {
  Features all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Features leading(Features features, std::size_t most) {
  features.resize(std::min(features.size(), most));
  return features;
}

Features ranked(std::span<const double> scores) {
  Features order;
  for (Feature feature = 0; feature < scores.size(); ++feature) {
    if (scores[feature] > 0) order.push_back(feature);
  }
  std::ranges::stable_sort(order, std::greater(), [&](Feature feature) { return scores[feature]; });
  return order;
}

Features places_of(const Names& names, const Names& candidates) {
  Features places;
  for (const std::string& name : names) {
    const auto place = static_cast<Feature>(std::ranges::find(candidates, name) - candidates.begin());
    if (place < candidates.size() && !contains(places, place)) places.push_back(place);
  }
  return places;
}

Names names_of(std::span<const Feature> features, const Names& candidates) {
  Names names;
  for (const Feature feature : features) names.push_back(candidates[feature]);
  return names;
}

}  // namespace assay::selection
