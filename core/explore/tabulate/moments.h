#pragma once

namespace assay::explore {

/// Of the values in a group.
struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;  ///< about the mean

  double mean() const { return sum / count; }
  double variance() const { return squares / (count - 1); }
  double squares_about_zero() const { return count > 0 ? squares + sum * mean() : 0; }

  /// Chan, Golub and LeVeque (1979).
  void merge(const Moments& other) {
    const double gap = count > 0 && other.count > 0 ? other.mean() - mean() : 0;
    squares += other.squares + (gap == 0 ? 0 : gap * gap * count * other.count / (count + other.count));
    count += other.count;
    sum += other.sum;
  }
};

}  // namespace assay::explore
