#pragma once

#include <numbers>
#include <vector>

#include "core/uplift/judging/bootstrap.h"
#include "core/uplift/models/method.h"

namespace assay::uplift {

/// Heights for each person in the sample, at each whole per cent.
struct Curve {
  std::vector<double> heights;
  std::vector<double> standard_errors;

  Estimate at(std::size_t percent) const { return normal_interval(heights[percent], standard_errors[percent]); }
};

struct Decile {
  Estimate effect;  ///< blank where an arm is empty
  double mean_score = 0;
  double treated = 0;
  double control = 0;
};

/// How well one model's scores order the people.
struct Ranking {
  Method method = Method::Average;
  Estimate qini;
  Estimate auuc;
  Estimate plain_area;
  Curve qini_curve;
  Curve uplift_curve;
  std::uint32_t first_percent = 0;  ///< the smallest top share that holds both arms
  std::vector<Decile> deciles;
  double inflation = 1;

  /// The effect among the first so many per cent. Blank if they hold only one arm.
  Estimate uplift_at(std::size_t percent) const;
};

struct Assessment {
  std::uint32_t rows = 0;
  std::vector<Ranking> rankings;
  std::uint32_t recommended = 0;  ///< its areas and curves have been lowered to allow for its being chosen
  double qini_allowance = 0;      ///< by how much its Qini coefficient has
  bool targeting_helps = false;
  std::uint32_t treatments = 1;         ///< the number that this verdict allows for
  std::vector<float> resampled_errors;  ///< of its uplift curve, one resample after another
  std::vector<double> perfect_qini;
  std::vector<double> perfect_uplift;

  const Ranking& best() const { return rankings[recommended]; }
};

/// Out-of-sample scores, with one for each place in the sample.
struct Candidate {
  Method method = Method::Average;
  std::vector<double> scores;

  /// Each place's error, for a model that may be recommended. If no candidate has any, the first is recommended.
  std::vector<double> losses;

  /// Folds are not independent, for each one's rows train the others' models. This widens the intervals to suit.
  double inflation = 1;
};

/// What the coefficients are shares of.
struct PerfectAreas {
  Areas areas;
  std::vector<double> qini_curve;
  std::vector<double> uplift_curve;
};

PerfectAreas perfect_areas_of(const Sample& sample, const Progress& progress = {});

/// For negated amounts. The perfect order assumes that outcomes are gains, so it is found for the amounts themselves
/// with the arms exchanged, which has the same effect.
PerfectAreas perfection_of_savings(Sample sample, const Progress& progress = {});

/// A bootstrap finds between 1/√2 and all of the optimism that comes from choosing the best of several.
inline constexpr double optimism_margin = std::numbers::sqrt2;

/// Recommends the first candidate with losses, unless another's are lower by more than a standard error. The
/// verdict allows for there being one for each of so many `treatments`.
Assessment assess(const Sample& sample, const PerfectAreas& perfect_areas, std::span<const Candidate> candidates,
                  const Resamples& resamples, std::size_t treatments, const Progress& progress = {});

}  // namespace assay::uplift
