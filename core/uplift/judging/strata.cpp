#include "core/uplift/judging/strata.h"

#include <algorithm>

#include "core/uplift/judging/effect.h"

namespace assay::uplift {

void remove_stratum_levels(Sample& sample, const Experiment& experiment) {
  constexpr double fewest_independent = 20;  // with fewer, a level would take much of the noise away with it
  struct Stratum {
    double rows = 0;
    double independent = 0;
    double sum = 0;
  };
  const study::Assignment& assignment = experiment.assignment;
  std::vector<Stratum> strata(study::count_groups(assignment.strata));
  const auto stratum_at = [&](std::size_t place) -> Stratum& {
    return strata[static_cast<std::size_t>(assignment.strata[sample.rows[place]])];
  };
  const double effect = effect_in(sample).effect.value;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    Stratum& stratum = stratum_at(place);
    stratum.rows += 1;
    stratum.independent += std::ranges::binary_search(assignment.independent_rows, sample.rows[place]);
    stratum.sum += sample.outcomes[place] - effect * sample.treated[place];
  }
  Stratum large;
  for (const Stratum& stratum : strata) {
    if (stratum.independent < fewest_independent) continue;
    large.rows += stratum.rows;
    large.sum += stratum.sum;
  }
  for (std::size_t place = 0; place < sample.size(); ++place) {
    const Stratum& stratum = stratum_at(place);
    if (stratum.independent >= fewest_independent)
      sample.outcomes[place] -= stratum.sum / stratum.rows - large.sum / large.rows;
  }
  sample.binary = false;
}

}  // namespace assay::uplift
