// LambdaMART (Burges 2010).

#include "core/learn/objectives/lambdamart.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/learn/numeric/vector_math.h"

namespace assay::learn {
namespace {

/// A long query pairs each row with only this many others, so that its cost is linear in its rows.
constexpr std::size_t most_partners = 32;

float discount_at(std::size_t place) { return 0.693147181F / fast_log(static_cast<float>(place + 2)); }

}  // namespace

void grades_to_gains(std::span<float> grades) {
  const float highest = std::ranges::max(grades);
  for (float& grade : grades) grade = std::exp2(grade - highest) - std::exp2(-highest);
  std::vector<float> best(grades.begin(), grades.end());
  std::ranges::sort(best, std::greater());
  float ideal = 0;
  for (std::size_t place = 0; place < best.size(); ++place) ideal += best[place] * discount_at(place);
  for (float& gain : grades) gain = ideal > 0 ? gain / ideal : 0;
}

void set_lambdas(std::span<const float> scores, std::span<const float> gains, std::span<float> gradients,
                 std::span<float> hessians) {
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) { return scores[row]; });
  std::vector<float> discounts(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) discounts[place] = discount_at(place);
  std::ranges::fill(gradients, 0);
  std::ranges::fill(hessians, 0);
  for (std::size_t high = 0; high < std::min(order.size(), most_partners); ++high) {
    for (std::size_t low = high + 1; low < order.size(); ++low) {
      std::size_t better = order[high];
      std::size_t worse = order[low];
      if (gains[better] == gains[worse]) continue;
      if (gains[better] < gains[worse]) std::swap(better, worse);
      const float stake = (gains[better] - gains[worse]) * (discounts[high] - discounts[low]);
      const float wrong = 1 / (1 + fast_exp(scores[better] - scores[worse]));
      gradients[better] -= stake * wrong;
      gradients[worse] += stake * wrong;
      hessians[better] += stake * wrong * (1 - wrong);
      hessians[worse] += stake * wrong * (1 - wrong);
    }
  }
}

double pair_loss(std::span<const float> scores, std::span<const float> gains) {
  double loss = 0;
  double weight = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(scores.size(), i + 1 + most_partners); ++j) {
      const float gap = gains[i] - gains[j];
      const float lead = gap > 0 ? scores[i] - scores[j] : scores[j] - scores[i];
      loss += std::abs(gap) * fast_log(1 + fast_exp(-lead));
      weight += std::abs(gap);
    }
  }
  return weight > 0 ? loss / weight : 0;
}

}  // namespace assay::learn
