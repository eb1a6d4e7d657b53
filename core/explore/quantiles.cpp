#include "core/explore/quantiles.h"

#include <algorithm>

#include "core/base/statistics.h"

namespace assay::explore {
namespace {

/// Puts the numbers of these ranks in their places. The middle one goes first, which halves the work for the others.
void settle_ranks(std::span<double> numbers, std::size_t first_rank, std::span<const std::size_t> ranks) {
  if (ranks.empty()) return;
  const std::size_t middle = ranks.size() / 2;
  const std::size_t at = ranks[middle] - first_rank;
  const auto nth = numbers.begin() + static_cast<std::ptrdiff_t>(at);
  if (at == 0) {
    std::iter_swap(nth, std::ranges::min_element(numbers));
  } else if (at + 1 == numbers.size()) {
    std::iter_swap(nth, std::ranges::max_element(numbers));
  } else {
    std::ranges::nth_element(numbers, nth);
  }
  settle_ranks(numbers.first(at), first_rank, ranks.first(middle));
  settle_ranks(numbers.subspan(at + 1), ranks[middle] + 1, ranks.subspan(middle + 1));
}

}  // namespace

std::vector<double> quantiles_in_place(std::span<double> numbers, std::span<const double> probabilities) {
  std::vector<double> quantiles(probabilities.size(), blank);
  if (numbers.empty()) return quantiles;
  const auto place_of = [&](double probability) { return probability * static_cast<double>(numbers.size() - 1); };
  std::vector<std::size_t> ranks;
  for (const double probability : probabilities) {
    for (const double rank : {std::floor(place_of(probability)), std::ceil(place_of(probability))}) {
      if (ranks.empty() || rank > static_cast<double>(ranks.back())) ranks.push_back(static_cast<std::size_t>(rank));
    }
  }
  settle_ranks(numbers, 0, ranks);
  std::ranges::transform(probabilities, quantiles.begin(), [&](double probability) {
    const double place = place_of(probability);
    return std::lerp(numbers[static_cast<std::size_t>(place)], numbers[static_cast<std::size_t>(std::ceil(place))],
                     place - std::floor(place));
  });
  return quantiles;
}

std::vector<double> quantiles_of(std::span<const double> numbers, std::span<const double> probabilities) {
  std::vector<double> present;
  present.reserve(numbers.size());
  std::ranges::remove_copy_if(numbers, std::back_inserter(present), is_blank);
  return quantiles_in_place(present, probabilities);
}

}  // namespace assay::explore
