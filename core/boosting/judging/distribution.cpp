#include "core/boosting/judging/distribution.h"

#include <algorithm>

namespace assay::boosting {

Distribution::Distribution(std::span<const double> values, const evaluate::Sampling& sampling) {
  sorted_.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    sorted_.emplace_back(values[i], sampling.weight(i));
    total_ += sampling.weight(i);
  }
  std::ranges::sort(sorted_);
}

double Distribution::quantile(double share) const {
  double reached = 0;
  for (const auto& [value, weight] : sorted_) {
    reached += weight;
    if (reached >= share * total_) return value;
  }
  return sorted_.back().first;
}

std::vector<double> Distribution::histogram(double low, double high, std::size_t bars) const {
  const auto count = static_cast<double>(bars);
  std::vector<double> shares(bars);
  for (const auto& [value, weight] : sorted_) {
    const double bar = high > low ? std::clamp((value - low) / (high - low) * count, 0.0, count - 1) : 0;
    shares[static_cast<std::size_t>(bar)] += weight / total_;
  }
  return shares;
}

}  // namespace assay::boosting
