#pragma once

#include "core/attribution/judging/held_out.h"
#include "core/attribution/models/removal.h"
#include "core/attribution/models/shapley.h"
#include "core/attribution/outcome.h"

/// The two models that are fitted to the journeys, kept ready to be fitted again to each resample.
namespace assay::attribution {

class MarkovFitting {
 public:
  MarkovFitting(const Journeys& journeys, int order, const Settings& settings, const Progress& progress);

  const Credit& credit() const { return solved_.credit; }
  MarkovOutcome outcome() const { return {chain_, solved_.removal_effects}; }

  /// With `tallies` by path.
  MarkovCredit refit(std::span<const JourneyTotals> tallies, const Progress& progress) const;

  /// A rough count, from which the number of resamples is chosen.
  double operations_to_refit() const;

 private:
  const Journeys& journeys_;
  ChainLayout layout_;
  Chain chain_;
  MarkovCredit solved_;
};

class ShapleyFitting {
 public:
  struct Refit {
    Response response;
    Credit credit;
  };

  /// Some journeys must have converted, and some not.
  ShapleyFitting(const Journeys& journeys, const Settings& settings, const Progress& progress);
  ShapleyFitting(const ShapleyFitting&) = delete;

  const Credit& credit() const { return credit_; }
  ShapleyOutcome outcome(const HeldOut& held_out, const Progress& progress) const;

  /// With `tallies` by path. Nothing if they lack one kind of journey.
  std::optional<Refit> refit(std::span<const JourneyTotals> tallies, const Progress& progress) const;
  double operations_to_refit() const;

 private:
  const SetTerms& design() const { return paired_ ? paired_design_ : sets_.design; }
  const ResponseFitter& fitter() const { return paired_ ? *paired_ : plain_; }
  HeldOut::Losses held_out_losses(const SetTerms& design, const ResponseFitter& fitter, const HeldOut& held_out,
                                  const Progress& progress) const;

  int seed_;
  ChannelSets sets_;
  TotalsList tallies_;
  ResponseFitter plain_;
  SetTerms paired_design_;
  std::optional<ResponseFitter> paired_;
  Credit credit_;
};

}  // namespace assay::attribution
