#pragma once

#include <string>
#include <vector>

#include "core/attribution/outcome.h"

namespace assay::attribution {

/// Both gives a part for each slice, in their order.
enum class SplitBy { Period, Segment, Both };

/// Some of the journeys, with their credit under one model. The parts of a split add up to the whole.
struct Part {
  std::string name;
  bool is_partial = false;
  JourneyTotals total;
  JourneyTotals unattributed;
  double squares = 0;
  Credit credit;
  std::vector<double> rescaling;  ///< by channel: what its journeys' conversions were multiplied by, if that is above 1

  Part& operator+=(const Part& other);

  /// A channel's share of the credited conversions. The interval is that of so many users choosing one channel each,
  /// which errs on the wide side where journeys are shared among channels.
  Estimate share(std::size_t channel) const;
};

/// `whole` is one of the outcome's models, or was made from the model `base` by rescaling its channels.
std::vector<Part> parts_by(SplitBy split, const Outcome& outcome, const ModelCredit& whole, Model base);

/// A channel whose share of the credited conversions differs between two parts by more than chance explains.
struct ShareChange {
  std::size_t part = 0;
  std::size_t channel = 0;
  double share = 0;
  double other_share = 0;
  double strength = 0;  ///< in standard errors
};

/// Whether two parts convert at rates that differ by clearly more than chance explains.
bool convert_differently(const Part& part, const Part& other);

/// Between two parts, the strongest first.
std::vector<ShareChange> changes_between(const Part& part, const Part& other);

/// Between each part that is not partial and all the others, the strongest first. Where nothing differs, this and
/// changes_between() together find something under once in twenty times.
std::vector<ShareChange> outliers_among(const std::vector<Part>& parts);

}  // namespace assay::attribution
