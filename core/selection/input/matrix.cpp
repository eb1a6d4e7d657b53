#include "core/selection/input/matrix.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/statistics.h"
#include "core/base/vectorised.h"

namespace assay::selection {
namespace {

constexpr std::size_t lane_count = 8;
using Lanes = float __attribute__((vector_size(lane_count * sizeof(float))));

[[gnu::always_inline]] inline void add_products(Lanes& sum, const float* left, const float* right) {
  Lanes a;
  Lanes b;
  std::memcpy(&a, left, sizeof a);
  std::memcpy(&b, right, sizeof b);
  sum += a * b;
}

}  // namespace

void Matrix::append(std::span<const float> column) {
  cells_.resize(++columns_ * rows_);
  std::copy_n(column.begin(), std::min(rows_, column.size()), (*this)[columns_ - 1].begin());
}

ASSAY_VECTORISED float dot(std::span<const float> shorter, std::span<const float> other) {
  // Four sums at once, so that no addition waits for the one before.
  Lanes sums[4] = {};
  std::size_t i = 0;
  for (; i + 4 * lane_count <= shorter.size(); i += 4 * lane_count) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) add_products(sums[k], &shorter[i + k * lane_count], &other[i + k * lane_count]);
  }
  for (; i + lane_count <= shorter.size(); i += lane_count) add_products(sums[0], &shorter[i], &other[i]);
  const Lanes lanes = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  float total = ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
  for (; i < shorter.size(); ++i) total += shorter[i] * other[i];
  return total;
}

ASSAY_VECTORISED void add_scaled(std::span<float> sum, std::span<const float> term, float scale) {
  std::size_t i = 0;
  for (; i + lane_count <= sum.size(); i += lane_count) {
    Lanes total;
    Lanes part;
    std::memcpy(&total, &sum[i], sizeof total);
    std::memcpy(&part, &term[i], sizeof part);
    total += part * scale;
    std::memcpy(&sum[i], &total, sizeof total);
  }
  for (; i < sum.size(); ++i) sum[i] += term[i] * scale;
}

void remove_projections(std::span<float> vector, const Matrix& basis) {
  for (std::size_t axis = 0; axis < basis.columns(); ++axis) add_scaled(vector, basis[axis], -dot(vector, basis[axis]));
}

std::vector<float> standardised(std::span<const double> numbers, std::size_t training) {
  std::vector<float> result(numbers.size());
  std::vector<double> known;
  known.reserve(training);
  std::ranges::remove_copy_if(numbers.first(training), std::back_inserter(known), is_blank);
  if (known.empty()) return result;
  const auto [least, most] = std::ranges::minmax(known);
  if (least == most) return result;

  const double size = std::max(std::abs(least), std::abs(most));
  double sum = 0;
  for (double& number : known) {
    number /= size;
    sum += number;
  }
  const double centre = sum / static_cast<double>(known.size());
  double squares = 0;
  for (const double number : known) squares += (number - centre) * (number - centre);
  const double scale = std::sqrt(static_cast<double>(training) / squares);

  // No training row lies further out than this, and a wild value in another row must still fit a float.
  const double furthest = std::sqrt(static_cast<double>(training)) + 1e3;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    if (is_blank(numbers[row])) continue;
    result[row] = static_cast<float>(std::clamp((numbers[row] / size - centre) * scale, -furthest, furthest));
  }
  return result;
}

std::vector<double> blank_marks(std::span<const double> numbers) {
  std::vector<double> marks(numbers.size());
  std::ranges::transform(numbers, marks.begin(), is_blank);
  return marks;
}

}  // namespace assay::selection
