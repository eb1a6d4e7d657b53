#pragma once

#include "core/base/statistics.h"
#include "core/selection/input/feature.h"

/// What a method leaves behind.
namespace assay::selection {

enum class Verdict {
  Large,
  Middling,
  Tiny,
  Outdone,     ///< a member of its subgroup, `cause`, did better
  NearCopy,    ///< of `cause`
  PassedOver,  ///< `cause` was tried, and spoke for it
  Replaced,    ///< by `cause`, which the user prefers
  Pinned,
  Barred,
};

struct Ruling {
  Feature feature = 0;
  Verdict verdict = Verdict::Tiny;
  double contribution = blank;  ///< the share of the no-skill loss that it removed when tried
  Feature cause = no_feature;
};

struct LassoPath {
  std::vector<double> penalties;                 ///< falling
  std::vector<std::vector<float>> coefficients;  ///< for each feature on the path, at each penalty
};

enum class BorutaDecision { Tentative, Confirmed, Rejected };

struct BorutaHits {
  Feature feature = 0;
  BorutaDecision decision = BorutaDecision::Tentative;
  int hits = 0;  ///< the forests in which it beat every shadow
  int forests = 0;
  double importance = 0;  ///< on average, as a multiple of the best shadow's
};

struct Search {
  Features path;                ///< in order of entry
  std::vector<Ruling> rulings;  ///< a later one on a feature overrules an earlier

  LassoPath lasso;
  std::vector<double> criteria;         ///< stepwise: AIC or BIC at each size from zero
  std::vector<BorutaHits> boruta_hits;  ///< of those that ever beat the shadows, the most important first
};

}  // namespace assay::selection
