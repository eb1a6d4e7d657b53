#pragma once

#include <optional>

#include "core/uplift/decisions/priority.h"
#include "core/uplift/outcome.h"

/// How much more the top of a ranking gains than as many people at random, measured out of sample.
namespace assay::uplift {

/// The out-of-sample scores of these rows.
Effects tested_effects(const Outcome& outcome, std::span<const Row> rows);

/// Those of all the rows that one treatment's ranking was judged for.
std::vector<double> tested_scores(const ArmOutcome& arm);

/// For one treatment's recommended ranking.
Lead lead_at(const Assessment& assessment, double percent);

struct Peak {
  double percent = 0;
  double luck = 0;  ///< the part of its lead that comes from picking the highest point of a noisy curve
};

/// The cut-off, up to `most_percent`, at which the lead plus `slope` times the share treated is highest. Its luck is
/// what the same choice gains on resamples.
Peak peak_of(const Assessment& assessment, double slope, double most_percent);

/// The share of people whose predicted gain from one treatment exceeds its cost; nothing for an existing score.
std::optional<double> percent_that_pays(const Outcome& outcome, const Terms& terms, std::size_t arm);

/// For `audience` people, of whom the tested rows are taken to be typical. Nothing unless there are several treatments,
/// and targeting helps for one. A model without rows has it only for equal costs.
std::optional<MixedCurve> mixed_curve(const Outcome& outcome, const Terms& terms, double audience);

}  // namespace assay::uplift
