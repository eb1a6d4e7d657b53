#pragma once

#include <map>
#include <optional>

#include "core/selection/input/feature.h"
#include "core/selection/input/matrix.h"
#include "core/selection/structure/levels.h"
#include "core/table/table.h"

namespace assay::selection {

inline constexpr double near_copy_correlation = 0.95;

/// Finds the features that only repeat another: numbers that are correlated, as they are or by rank, on the rows where
/// both are known, and categories that each tell the other's level. It remembers its work, so keep it to one thread.
class NearCopies {
 public:
  /// `points` are the encoded training rows of `features`. Both must outlive this.
  NearCopies(const Table& features, const Matrix& points);

  const Features& of(Feature feature);

 private:
  struct Profile {
    Levels levels;
    std::vector<float> ranks;  ///< standardised, with zero for a blank
    std::size_t distinct = 0;
    bool gaps = false;  ///< a number with blanks among several values
  };

  const Profile& profile(Feature feature);
  bool are_copies(Feature first, Feature second);
  bool are_correlated(Feature first, Feature second);

  const Table& features_;
  const Matrix& points_;
  std::vector<std::optional<Profile>> profiles_;
  std::map<Feature, Features> found_;
};

}  // namespace assay::selection
