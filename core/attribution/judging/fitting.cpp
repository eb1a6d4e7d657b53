#include "core/attribution/judging/fitting.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::attribution {

MarkovFitting::MarkovFitting(const Journeys& journeys, int order, const Settings& settings, const Progress& progress)
    : journeys_(journeys),
      layout_(journeys.paths, journeys.channels.size(), order, settings.separate_solo, progress),
      chain_(layout_.weighed(journeys.tallies)),
      solved_(markov_credit(chain_, Precision::Full, progress)) {}

MarkovCredit MarkovFitting::refit(std::span<const JourneyTotals> tallies, const Progress& progress) const {
  return markov_credit(layout_.weighed(tallies), Precision::Rough, progress);
}

double MarkovFitting::operations_to_refit() const {
  const std::size_t a_sweep = 2 * chain_.link_sources.size() + 50 * chain_.states.size();
  const std::size_t rough_sweeps = (solved_.sweeps + 1) / 2;
  return static_cast<double>(3 * journeys_.paths.items.size() + rough_sweeps * a_sweep);
}

ShapleyFitting::ShapleyFitting(const Journeys& journeys, const Settings& settings, const Progress& progress)
    : seed_(settings.seed),
      sets_(channel_sets(journeys, progress)),
      tallies_(sets_.grouping.pooled(journeys.tallies)),
      plain_(sets_.design, tallies_, progress) {
  if (settings.pair_terms) paired_design_ = with_pair_terms(sets_.design, tallies_);
  if (!paired_design_.pairs.empty()) paired_.emplace(paired_design_, tallies_, progress);
  credit_ = shapley_credit(design(), tallies_, fitter().best(), Precision::Full, seed_, progress);
}

HeldOut::Losses ShapleyFitting::held_out_losses(const SetTerms& design, const ResponseFitter& fitter,
                                                const HeldOut& held_out, const Progress& progress) const {
  HeldOut::Losses losses(held_out.folds().size());
  parallel_for(losses.size(), [&](std::size_t fold) {
    const TotalsList training = held_out.training(fold, sets_.grouping, tallies_);
    std::vector<double> chances(training.size(), held_out.base_rate(fold));
    if (const JourneyTotals total = sum_of(training); has_both_outcomes(total)) {
      // The fit starts from one that saw the fold, but the loss is convex, so at full precision it forgets its start.
      const Response response = fitter.refit(training, Precision::Full, progress);
      // One journey's worth of the base rate keeps a channel that never converted from being called impossible.
      for (std::size_t set = 0; set < chances.size(); ++set) {
        chances[set] = std::lerp(response.chance(design.sets[set]), chances[set], 1 / (1 + total.conversions));
      }
    }
    losses[fold] = held_out.losses(fold, sets_.grouping, chances);
  });
  return losses;
}

ShapleyOutcome ShapleyFitting::outcome(const HeldOut& held_out, const Progress& progress) const {
  const HeldOut::Losses losses = held_out_losses(sets_.design, plain_, held_out, progress);
  ShapleyOutcome outcome{.design = {.channel_count = design().channel_count, .pairs = design().pairs},
                         .response = fitter().best(),
                         .skill = held_out.skill(losses),
                         .synergies = synergies(sets_.design, tallies_, plain_.best())};
  if (paired_) {
    const HeldOut::Losses paired_losses = held_out_losses(paired_design_, *paired_, held_out, progress);
    outcome.paired_skill = held_out.skill(paired_losses);
    outcome.pair_gain = held_out.difference(losses, paired_losses);
  }
  for (std::size_t set = 0; set < tallies_.size(); ++set) {
    if (tallies_[set].conversions == 0) continue;
    outcome.design.sets.add(design().sets[set]);
    for (const Measure measure : measures) outcome.converted[measure].push_back(measured(tallies_[set], measure));
  }
  return outcome;
}

std::optional<ShapleyFitting::Refit> ShapleyFitting::refit(std::span<const JourneyTotals> tallies,
                                                           const Progress& progress) const {
  const TotalsList by_set = sets_.grouping.pooled(tallies);
  if (!has_both_outcomes(sum_of(by_set))) return std::nullopt;
  const Response response = fitter().refit(by_set, Precision::Rough, progress);
  return Refit{response, shapley_credit(design(), by_set, response, Precision::Rough, seed_, progress)};
}

double ShapleyFitting::operations_to_refit() const {
  constexpr double newton_steps = 6;
  const auto terms = static_cast<double>(design().term_count());
  double operations = newton_steps * terms * terms * (terms / 20 + 20);
  for (std::size_t set = 0; set < tallies_.size(); ++set) {
    const auto size = static_cast<double>(design().sets[set].size());
    operations += newton_steps * (40 + size * size / 2);
    if (tallies_[set].conversions > 0) operations += std::min(100 + 5 * std::exp2(size), 300 * size);
  }
  return operations;
}

}  // namespace assay::attribution
