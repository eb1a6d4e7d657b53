#include "core/attribution/storage.h"

#include <algorithm>
#include <array>

#include "core/attribution/stored_schema.h"

namespace assay::attribution {
namespace {

using stored::require;
using Figures = ByMeasure<std::vector<double>>;

bool are_counts(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return number >= 0 && number < 1e100; });
}

bool have_size(const Figures& figures, std::size_t size) {
  return figures.conversions.size() == size && figures.value.size() == size;
}

bool are_ends(std::span<const std::uint32_t> ends, std::size_t size) {
  return std::ranges::is_sorted(ends) && (ends.empty() ? 0 : ends.back()) == size;
}

bool are_below(const auto& indices, std::size_t size) {
  return std::ranges::all_of(indices, [&](std::size_t index) { return index < size; });
}

void check_sequences(const Sequences& sequences, std::size_t item_count) {
  require(are_ends(sequences.ends, sequences.items.size()) && are_below(sequences.items, item_count), "list of paths");
}

void check_bounds(const Bounds& bounds, std::size_t channels) {
  require(bounds.low.size() == bounds.high.size() && (bounds.low.empty() || bounds.low.size() == channels), "interval");
}

void check_model(const ModelCredit& model, std::size_t channels) {
  require(have_size(model.credit.channels, channels), "credit");
  for (const Measure measure : measures) {
    const CreditBounds& bounds = model.bounds[measure];
    for (const Bounds* each : {&bounds.amount, &bounds.share, &bounds.gain}) check_bounds(*each, channels);
  }
}

void check_profile(const Profile& profile, std::size_t channels) {
  const Parts& parts = profile.parts;
  for (const auto* each : {&profile.touches, &parts.alone, &parts.opens, &parts.assists, &parts.closes}) {
    require(each->size() == channels && are_counts(*each), "count by channel");
  }
  require(profile.reached.size() == channels, "reach of the channels");
  require(profile.by_length.size() == length_classes, "path lengths");
  require(profile.by_days.empty() || profile.by_days.size() == day_classes.size() + 1, "times to convert");
  check_sequences(profile.top_paths, channels);
  require(profile.top_tallies.size() == profile.top_paths.size(), "top paths");
  check_sequences(profile.paths, channels);
  for (const auto* each : {&profile.conversions_by_path, &profile.nulls_by_path}) {
    require(each->size() == profile.paths.size() && are_counts(*each), "count by path");
  }
  const auto are_moves = [](const Moves& moves) {
    return moves.counts.size() == Moves().counts.size() && are_counts(moves.counts);
  };
  require(are_moves(profile.moves) && profile.steps.size() == flow_steps - 1 &&
              std::ranges::all_of(profile.steps, are_moves),
          "flows between channels");
}

void check_cleaning(const Cleaning& cleaning, const Census& census) {
  const auto& [duplicates, refunds, robots] = cleaning;
  const auto is_count = [](double number) { return number >= 0 && number < 1e18; };
  require(std::ranges::all_of(std::array{duplicates.by_order, duplicates.by_time, duplicates.taken_as_real,
                                         refunds.rows, robots.count, robots.conversions, census.users},
                              is_count),
          "count of rows");
}

void check_markov(const MarkovOutcome& markov, std::size_t channels) {
  const Chain& chain = markov.chain;
  const std::size_t states = chain.states.size();
  require(chain.order >= 1 && chain.order <= highest_order, "Markov order");
  for (const Window state : chain.states) {
    for_each_channel(state, [&](Channel channel) { require(channel < channels, "Markov state"); });
  }
  require(chain.starts.size() == states && are_counts(chain.starts) && have_size(chain.rewards, states),
          "Markov chain");
  require(chain.link_ends.size() == states && are_ends(chain.link_ends, chain.link_sources.size()) &&
              are_below(chain.link_sources, states) && chain.link_flows.size() == chain.link_sources.size() &&
              are_counts(chain.link_flows),
          "Markov links");
  require(have_size(chain.solo.channels, channels) && have_size(markov.removal_effects, channels), "removal effects");
  for (const Measure measure : measures) check_bounds(markov.removal_bounds[measure], channels);
}

void check_shapley(const ShapleyOutcome& shapley, std::size_t channels) {
  const SetTerms& design = shapley.design;
  const auto is_pair = [&](const ChannelPair& pair) { return pair.first < channels && pair.second < channels; };
  require(design.channel_count == channels && std::ranges::all_of(design.pairs, is_pair) &&
              std::ranges::all_of(shapley.synergies, is_pair, &Synergy::pair),
          "pair of channels");
  check_sequences(design.sets, design.term_count());
  require(have_size(shapley.converted, design.sets.size()), "sets of channels");
  const auto is_response = [&](const Response& response) {
    const auto is_finite = [](double number) { return std::isfinite(number); };
    return response.effects.size() == design.term_count() && is_finite(response.base) &&
           std::ranges::all_of(response.effects, is_finite) && are_counts(std::span(response.effects).first(channels));
  };
  require(is_response(shapley.response) && std::ranges::all_of(shapley.resampled, is_response), "Shapley model");
}

void check_breakdown(const Breakdown& breakdown, std::size_t models, std::size_t channels) {
  for (const Slice& slice : breakdown.slices) {
    require(slice.period < std::max<std::size_t>(breakdown.periods.size(), 1) &&
                slice.segment < std::max<std::size_t>(breakdown.segments.size(), 1) && slice.credits.size() == models,
            "period or segment");
    for (const Credit& credit : slice.credits) require(have_size(credit.channels, channels), "credit of a part");
  }
}

void check_funnel(const Funnel& funnel, std::size_t channels) {
  const std::size_t steps = funnel.steps.size();
  const auto fits = [&](const FunnelGroup& group) {
    return group.users.size() == steps && group.median_days.size() == steps && are_counts(group.users);
  };
  require(fits(funnel.everyone) && std::ranges::all_of(funnel.by_channel, fits) &&
              std::ranges::all_of(funnel.by_segment, fits) && funnel.credit.size() == steps,
          "funnel");
  for (const std::vector<double>& credit : funnel.credit) require(credit.size() == channels, "credit of a step");
}

void check_decision_inputs(const Outcome& outcome, std::size_t channels) {
  for (const Member& member : outcome.members) require(member.channel < channels, "member of a group");
  for (const LiftTest& test : outcome.tests) require(test.channel < channels, "lift test");
  for (const std::size_t size : {outcome.maturity.channels.size(), outcome.costs.elasticities.size()}) {
    require(size == 0 || size == channels, "figure by channel");
  }
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

Outcome decode_outcome(const Json& json) {
  auto outcome = stored::decode<Outcome>(json);
  stored::require_known(settings_schema().fields(), outcome.settings);
  const std::size_t channels = outcome.channels.size();
  require(channels > 0 && channels <= channel_limit, "list of channels");
  require(!outcome.models.empty() && have_size(outcome.last_touch.channels, channels), "credit");
  require(outcome.markov.has_value() == (outcome.find(Model::Markov) != nullptr), "Markov model");
  require(!outcome.shapley || outcome.find(Model::Shapley) != nullptr, "Shapley model");
  settings_schema().read(outcome.settings);  // refuses invalid ones
  check_cleaning(outcome.cleaning, outcome.census);
  for (const ModelCredit& model : outcome.models) {
    require(outcome.find(model.model) == &model && model.model != Model::Calibrated, "list of models");
    check_model(model, channels);
  }
  check_profile(outcome.profile, channels);
  check_breakdown(outcome.breakdown, outcome.models.size(), channels);
  check_funnel(outcome.funnel, channels);
  check_decision_inputs(outcome, channels);
  if (outcome.markov) check_markov(*outcome.markov, channels);
  if (outcome.shapley) check_shapley(*outcome.shapley, channels);
  return outcome;
}

}  // namespace assay::attribution
