#pragma once

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "core/base/fields.h"

namespace assay::attribution {

/// What became of some journeys.
struct Tally {
  double conversions = 0;
  double value = 0;
  double nulls = 0;  ///< journeys that did not convert

  double journeys() const { return conversions + nulls; }
  Tally& operator+=(const Tally& other) {
    conversions += other.conversions;
    value += other.value;
    nulls += other.nulls;
    return *this;
  }

  ASSAY_FIELDS(conversions, value, nulls)
};

using Tallies = std::vector<Tally>;

inline Tally sum_of(std::span<const Tally> tallies) {
  Tally sum;
  for (const Tally& tally : tallies) sum += tally;
  return sum;
}

inline double sum_of(std::span<const double> numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

/// A share of nothing is zero.
inline double share_of(double part, double whole) { return whole == 0 ? 0 : part / whole; }

enum class Measure { Conversions, Value };
inline constexpr std::array measures = {Measure::Conversions, Measure::Value};

inline double measured(const Tally& tally, Measure measure) {
  return measure == Measure::Conversions ? tally.conversions : tally.value;
}

template <class T>
struct ByMeasure {
  T conversions{};
  T value{};

  T& operator[](Measure measure) { return measure == Measure::Conversions ? conversions : value; }
  const T& operator[](Measure measure) const { return measure == Measure::Conversions ? conversions : value; }

  ASSAY_FIELDS(conversions, value)
};

/// How a model divides what converted.
struct Credit {
  ByMeasure<std::vector<double>> channels;
  ByMeasure<double> baseline;  ///< what would have converted anyway; only Shapley has one

  static Credit none(std::size_t channel_count) {
    return {.channels = {std::vector<double>(channel_count), std::vector<double>(channel_count)}};
  }

  void give(std::size_t channel, const Tally& tally, double share) {
    channels.conversions[channel] += share * tally.conversions;
    channels.value[channel] += share * tally.value;
  }

  ASSAY_FIELDS(channels, baseline)
};

/// A resample needs far fewer digits than the figure it puts an interval on.
enum class Precision { Full, Rough };

}  // namespace assay::attribution
