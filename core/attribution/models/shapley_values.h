#pragma once

#include "core/attribution/models/response.h"

namespace assay::attribution {

/// The Shapley values of the game in which any part of a set of channels earns its chance of converting.
class ShapleyGame {
 public:
  ShapleyGame(const SetTerms& design, const Response& response, Precision precision, int seed);

  /// A value for each of the set's channels, in their order. They add up to its chance less that of no channel.
  /// Valid until the next call.
  std::span<const double> values(std::size_t set);

 private:
  struct Bond {
    std::size_t first;  ///< players
    std::size_t second;
    double effect;
  };

  void gather_players(std::size_t set);
  void enumerate_subsets();
  void integrate();
  void sample_orders(std::size_t set);

  const SetTerms& design_;
  const Response& response_;
  Precision precision_;
  int seed_;
  std::vector<std::size_t> seats_;  ///< by player: its place among the set's channels
  std::vector<double> effects_;     ///< by player
  std::vector<Bond> bonds_;
  std::vector<double> earned_;  ///< by player
  std::vector<double> subsets_;
  std::vector<double> values_;
};

}  // namespace assay::attribution
