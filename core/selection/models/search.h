#pragma once

#include "core/base/fields.h"
#include "core/base/statistics.h"
#include "core/selection/input/feature.h"

/// What a method leaves behind. Enums are stored by position: add to their end only.
namespace assay::selection {

enum class Verdict {
  Large,
  Middling,
  Tiny,
  Outdone,     ///< a member of its subgroup, `cause`, did better
  NearCopy,    ///< of `cause`
  PassedOver,  ///< `cause` was tried, and spoke for it
  Pinned,
  Barred,
};

struct Ruling {
  Feature feature = 0;
  Verdict verdict = Verdict::Tiny;
  double contribution = blank;  ///< the share of the no-skill loss that it removed when tried
  Feature cause = no_feature;

  ASSAY_FIELDS(feature, verdict, contribution, cause)
};

struct LassoPath {
  std::vector<double> penalties;                 ///< falling
  std::vector<std::vector<float>> coefficients;  ///< for each feature on the path, at each penalty

  ASSAY_FIELDS(penalties, coefficients)
};

enum class BorutaDecision { Tentative, Confirmed, Rejected };

struct BorutaTally {
  Feature feature = 0;
  BorutaDecision decision = BorutaDecision::Tentative;
  int hits = 0;  ///< the forests in which it beat every shadow
  int forests = 0;
  double importance = 0;  ///< on average, as a multiple of the best shadow's

  ASSAY_FIELDS(feature, decision, hits, forests, importance)
};

struct Search {
  Features path;                ///< in order of entry
  std::vector<Ruling> rulings;  ///< a later one on a feature overrules an earlier

  LassoPath lasso;
  std::vector<double> criteria;      ///< stepwise: AIC or BIC at each size from zero
  std::vector<BorutaTally> tallies;  ///< of those that ever beat the shadows, the most important first

  ASSAY_FIELDS(path, rulings, lasso, criteria, tallies)
};

}  // namespace assay::selection
