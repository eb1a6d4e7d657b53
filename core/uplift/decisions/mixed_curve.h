#pragma once

#include <vector>

/// What follows from treating the top of a ranking over several treatments, each person with their best.
namespace assay::uplift {

/// How much more than as many people at random, in outcomes for each person that could be chosen.
struct Lead {
  double value = 0;
  double variance = 0;
};

struct MixedPoint {
  double percent = 0;
  double last_effect = 0;      ///< predicted for the last person taken
  std::vector<double> shares;  ///< of all people, for each treatment
  Lead lead;
};

struct MixedCurve {
  std::vector<MixedPoint> points;  ///< from 0 to 100 per cent
  double paying_percent = 0;
  double affordable_percent = 100;

  /// On a straight line between its neighbours.
  MixedPoint at(double percent) const;
};

}  // namespace assay::uplift
