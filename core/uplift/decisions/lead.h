#pragma once

#include <vector>

#include "core/uplift/decisions/priority.h"
#include "core/uplift/outcome.h"

/// How much more the top of a ranking gains than as many people at random, measured out of sample.
namespace assay::uplift {

/// In outcomes for each person that could be chosen.
struct Lead {
  double value = 0;
  double variance = 0;
};

/// For one treatment's recommended ranking.
Lead lead_at(const Assessment& assessment, double percent);

struct Peak {
  double percent = 0;
  double luck = 0;  ///< the part of its lead that comes from picking the highest point of a noisy curve
};

/// The cut-off, up to `most_percent`, at which the lead plus `slope` times the share treated is highest. Its luck is
/// what the same choice gains on resamples.
Peak peak_of(const Assessment& assessment, double slope, double most_percent);

/// Each person with the treatment that suits them best, on the rows that were tested.
class MixedRanking {
 public:
  /// For `audience` people, of whom the tested rows are taken to be typical.
  MixedRanking(const Outcome& outcome, const Terms& terms, double audience);

  static bool can_be_measured(const Outcome& outcome);

  double paying_percent() const { return percent_of(priority_.paying); }
  double affordable_percent() const { return affordable_percent_; }

  /// Of all people, for each treatment.
  std::vector<double> shares_at(double percent) const;
  Lead lead_at(double percent) const;

 private:
  /// The places of a treatment's audit that are chosen for it, with their ranks from 0, highest first.
  struct Chosen {
    Places places;
    Places ranks;
    Estimate overall;  ///< the effect in the whole audit
  };

  double percent_of(std::size_t people) const {
    return 100 * static_cast<double>(people) / static_cast<double>(priority_.arms.size());
  }
  std::size_t people_in(double percent) const;

  const Outcome& outcome_;
  Priority priority_;
  std::vector<Chosen> chosen_;
  double affordable_percent_ = 100;
};

}  // namespace assay::uplift
