#pragma once

#include "core/attribution/decisions/costs.h"
#include "core/attribution/journeys/maturity.h"
#include "core/attribution/journeys/profile.h"
#include "core/attribution/judging/skill.h"
#include "core/attribution/models/chain.h"
#include "core/attribution/models/pairs.h"
#include "core/attribution/parts/breakdown.h"
#include "core/attribution/settings.h"

namespace assay::attribution {

/// The names, beside those of the channels, of the credit that goes to none.
inline constexpr auto baseline_name = "(baseline)";
inline constexpr auto unattributed_name = "(unattributed)";

/// 95% intervals by channel, or empty.
struct Bounds {
  std::vector<double> low;
  std::vector<double> high;

  Estimate around(double value, std::size_t channel) const {
    return low.empty() ? Estimate{value} : Estimate{value, low[channel], high[channel]};
  }
};

struct CreditBounds {
  Bounds amount;
  Bounds share;  ///< of what the channels get, without the baseline
  Bounds gain;   ///< that share less last touch's
  Estimate baseline;
};

struct ModelCredit {
  Model model = Model::Last;
  Credit credit;
  ByMeasure<CreditBounds> bounds;

  Estimate amount(Measure measure, std::size_t channel) const {
    return bounds[measure].amount.around(credit.channels[measure][channel], channel);
  }
  Estimate baseline(Measure measure) const {
    return {credit.baseline[measure], bounds[measure].baseline.low, bounds[measure].baseline.high};
  }
};

struct MarkovOutcome {
  Chain chain;
  ByMeasure<std::vector<double>> removal_effects;
  ByMeasure<Bounds> removal_bounds;
};

struct ShapleyOutcome {
  SetTerms design;                           ///< only the sets that converted
  ByMeasure<std::vector<double>> converted;  ///< by set
  Response response;
  std::vector<Response> resampled;  ///< for the intervals of a what-if
  Skill skill;                      ///< without pair terms
  std::optional<Skill> paired_skill;
  Estimate pair_gain;  ///< held-out log loss per journey saved by the pair terms
  std::vector<Synergy> synergies;
};

struct Outcome {
  Values settings;  ///< as run, for an export builds the journeys again
  Names channels;
  Census census;
  Cleaning cleaning;
  JourneyTotals unattributed;
  Profile profile;
  Credit last_touch;  ///< the yardstick, whether or not it is among the models
  std::vector<ModelCredit> models;
  std::vector<Skill> order_skills;
  std::optional<MarkovOutcome> markov;
  std::optional<ShapleyOutcome> shapley;  ///< absent where it could not be fitted
  int resamples = 0;
  Names notes;

  std::vector<Member> members;
  Timeline timeline;
  Breakdown breakdown;
  Maturity maturity;
  Funnel funnel;
  Costs costs;
  std::vector<LiftTest> tests;

  const ModelCredit* find(Model model) const;
  bool has_baseline(Model model) const { return model == Model::Calibrated || (model == Model::Shapley && shapley); }
  bool is_young(std::size_t channel) const { return !maturity.channels.empty() && maturity.channels[channel].is_young; }
  bool has_value() const { return profile.total.value > 0; }
  bool has_nulls() const { return profile.total.nulls > 0; }

  /// Whether Shapley was fitted, and predicts held-out journeys, both with any pair terms and without.
  bool trusts_shapley() const;

  /// All its models, the most telling first.
  std::vector<Model> preferred_models() const;
};

}  // namespace assay::attribution
