#pragma once

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "core/base/statistics.h"

namespace assay::attribution {

/// What became of some journeys.
struct JourneyTotals {
  double conversions = 0;
  double value = 0;
  double nulls = 0;  ///< journeys that did not convert

  double journeys() const { return conversions + nulls; }
  JourneyTotals& operator+=(const JourneyTotals& other) {
    conversions += other.conversions;
    value += other.value;
    nulls += other.nulls;
    return *this;
  }
};

using TotalsList = std::vector<JourneyTotals>;

inline JourneyTotals sum_of(std::span<const JourneyTotals> tallies) {
  JourneyTotals sum;
  for (const JourneyTotals& tally : tallies) sum += tally;
  return sum;
}

inline bool has_both_outcomes(const JourneyTotals& total) { return total.conversions > 0 && total.nulls > 0; }

inline double sum_of(std::span<const double> numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

/// A share of nothing is zero.
inline double share_of(double part, double whole) { return whole == 0 ? 0 : part / whole; }

/// Each number's share of their sum; blank if they are all zero.
inline std::vector<double> shares_among(std::span<const double> amounts) {
  const double total = sum_of(amounts);
  std::vector<double> shares;
  for (const double amount : amounts) shares.push_back(total > 0 ? amount / total : blank);
  return shares;
}

/// By a `factor` that is not negative.
inline Estimate scaled(const Estimate& estimate, double factor) {
  return {factor * estimate.value, factor * estimate.low, factor * estimate.high};
}

enum class Measure { Conversions, Value };
inline constexpr std::array measures = {Measure::Conversions, Measure::Value};

inline double measured(const JourneyTotals& tally, Measure measure) {
  return measure == Measure::Conversions ? tally.conversions : tally.value;
}

template <class T>
struct ByMeasure {
  T conversions{};
  T value{};

  T& operator[](Measure measure) { return measure == Measure::Conversions ? conversions : value; }
  const T& operator[](Measure measure) const { return measure == Measure::Conversions ? conversions : value; }
};

}  // namespace assay::attribution
