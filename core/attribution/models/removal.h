#pragma once

#include "core/attribution/models/chain.h"

/// What a Markov chain loses without some channels.
///
/// A chain fitted to counts visits each state as often as the journeys did, so its conversions are those observed, and
/// only the loss needs solving for. Walk backwards from a state: let t be the chance of meeting a removed state before
/// the start. Then t = 1 at removed states, elsewhere t is the mean of its predecessors' t weighted by flow, and the
/// loss is the sum of t times each state's reward. One solve thus serves conversions and value, and a small loss is
/// not the difference of two large numbers.
namespace assay::attribution {

struct MarkovCredit {
  Credit credit;
  ByMeasure<std::vector<double>> removal_effects;  ///< by channel, as a share of all that converts
  std::size_t sweeps = 0;                          ///< passes over the chain that this took
};

/// How many solvers of this chain may work side by side within about 2 GB.
std::size_t solvers_that_fit(const Chain& chain);

MarkovCredit markov_credit(const Chain& chain, Precision precision, const Progress& progress);

/// What is lost when all the `removed` channels go at once.
ByMeasure<double> loss_without(const Chain& chain, const std::vector<bool>& removed);

}  // namespace assay::attribution
