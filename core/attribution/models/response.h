#pragma once

#include "core/attribution/journeys/sequences.h"
#include "core/attribution/models/credit.h"
#include "core/base/progress.h"

/// The chance of converting, given the set of channels that a journey met.
namespace assay::attribution {

enum class Link {
  Logistic,     ///< each channel multiplies the odds
  Exponential,  ///< each channel is one more independent chance: 1 − exp(−score)
};

struct ChannelPair {
  Channel first = 0;
  Channel second = 0;
};

/// A set's terms are its channels in ascending order, and then, numbered on from the last channel, its pairs.
using Terms = Path;

struct Response {
  Link link = Link::Logistic;
  double base = 0;
  std::vector<double> effects;  ///< by term

  double score(Terms terms) const {
    double sum = base;
    for (const Channel term : terms) sum += effects[term];
    return sum;
  }
  double chance_at(double score) const;
  double chance(Terms terms) const { return chance_at(score(terms)); }
};

/// The distinct sets of channels among some journeys, as terms.
struct SetTerms {
  std::size_t channel_count = 0;
  std::vector<ChannelPair> pairs;
  Sequences sets;

  std::size_t term_count() const { return channel_count + pairs.size(); }

  /// The terms that are channels.
  Path channels_of(std::size_t set) const;
};

/// Fits by penalised likelihood with each link, and keeps the better. No channel's effect is negative.
class ResponseFitter {
 public:
  /// The `tallies` are by set, and must hold journeys of both kinds.
  ResponseFitter(const SetTerms& design, std::span<const JourneyTotals> tallies, const Progress& progress);

  const Response& best() const { return better_of(fits_); }

  /// The same for other tallies of these sets, starting from the first fits.
  Response refit(std::span<const JourneyTotals> tallies, Precision precision, const Progress& progress) const;

 private:
  struct Fitted {
    Response response;
    double loss = 0;  ///< without the penalty
  };

  static const Response& better_of(const std::vector<Fitted>& fits);
  std::vector<Fitted> improved(std::span<const JourneyTotals> tallies, Precision precision,
                               const Progress& progress) const;

  const SetTerms& design_;
  std::vector<Fitted> fits_;
};

}  // namespace assay::attribution
