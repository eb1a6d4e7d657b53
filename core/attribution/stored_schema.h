#pragma once

#include "core/attribution/outcome.h"
#include "core/base/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::attribution {

constexpr auto stored_schema(stored::Type<Census>) {
  return stored::Record{
      "attribution.row_counts",
      stored::Member{"users", &Census::users},
      stored::Member{"rows_without_user", &Census::rows_without_user},
      stored::Member{"rows_without_time", &Census::rows_without_time},
      stored::Member{"rows_without_channel", &Census::rows_without_channel},
      stored::Member{"rows_out_of_range", &Census::rows_out_of_range},
      stored::Member{"rows_with_stray_value", &Census::rows_with_stray_value},
      stored::Member{"journeys_without_touch", &Census::journeys_without_touch},
      stored::Member{"touches_before_lookback", &Census::touches_before_lookback},
      stored::Member{"touches_dropped", &Census::touches_dropped},
      stored::Member{"touches_merged", &Census::touches_merged},
      stored::Member{"journeys_cut_by_gap", &Census::journeys_cut_by_gap},
      stored::Member{"open_journeys", &Census::open_journeys},
  };
}

constexpr auto stored_schema(stored::Type<Duplicates>) {
  return stored::Record{
      "attribution.duplicates",
      stored::Member{"by_order", &Duplicates::by_order},
      stored::Member{"order_column", &Duplicates::order_column},
      stored::Member{"are_items", &Duplicates::are_items},
      stored::Member{"by_time", &Duplicates::by_time},
      stored::Member{"seconds", &Duplicates::seconds},
      stored::Member{"kept_as_repeat_purchases", &Duplicates::taken_as_real},
  };
}

constexpr auto stored_schema(stored::Type<Refunds>) {
  return stored::Record{
      "attribution.refunds",
      stored::Member{"rows", &Refunds::rows},
      stored::Member{"netted", &Refunds::netted},
      stored::Member{"unmatched", &Refunds::unmatched},
  };
}

constexpr auto stored_schema(stored::Type<Robots>) {
  return stored::Record{
      "attribution.robots",
      stored::Member{"count", &Robots::count},
      stored::Member{"busiest", &Robots::busiest},
      stored::Member{"rows", &Robots::rows},
      stored::Member{"share", &Robots::share},
      stored::Member{"conversions", &Robots::conversions},
  };
}

constexpr auto stored_schema(stored::Type<Cleaning>) {
  return stored::Record{
      "attribution.cleaning",
      stored::Member{"duplicates", &Cleaning::duplicates},
      stored::Member{"refunds", &Cleaning::refunds},
      stored::Member{"robots", &Cleaning::robots},
  };
}

constexpr auto stored_schema(stored::Type<JourneyTotals>) {
  return stored::Record{
      "attribution.journey_totals",
      stored::Member{"conversions", &JourneyTotals::conversions},
      stored::Member{"value", &JourneyTotals::value},
      stored::Member{"non_conversions", &JourneyTotals::nulls},
  };
}

constexpr auto stored_schema(stored::Type<Parts>) {
  return stored::Record{
      "attribution.channel_roles",
      stored::Member{"alone", &Parts::alone},
      stored::Member{"opens", &Parts::opens},
      stored::Member{"assists", &Parts::assists},
      stored::Member{"closes", &Parts::closes},
  };
}

constexpr auto stored_schema(stored::Type<Sequences>) {
  return stored::Record{
      "attribution.sequences",
      stored::Member{"items", &Sequences::items},
      stored::Member{"ends", &Sequences::ends},
  };
}

constexpr auto stored_schema(stored::Type<Moves>) {
  return stored::Record{
      "attribution.transitions",
      stored::Member{"counts", &Moves::counts},
  };
}

constexpr auto stored_schema(stored::Type<Profile>) {
  return stored::Record{
      "attribution.profile",
      stored::Member{"total", &Profile::total},
      stored::Member{"distinct_paths", &Profile::distinct_paths},
      stored::Member{"touches", &Profile::touches},
      stored::Member{"journeys_by_channel", &Profile::reached},
      stored::Member{"roles", &Profile::parts},
      stored::Member{"by_length", &Profile::by_length},
      stored::Member{"mean_length", &Profile::mean_length},
      stored::Member{"by_days", &Profile::by_days},
      stored::Member{"median_days", &Profile::median_days},
      stored::Member{"top_paths", &Profile::top_paths},
      stored::Member{"top_path_totals", &Profile::top_tallies},
      stored::Member{"paths", &Profile::paths},
      stored::Member{"conversions_by_path", &Profile::conversions_by_path},
      stored::Member{"non_conversions_by_path", &Profile::nulls_by_path},
      stored::Member{"transitions", &Profile::moves},
      stored::Member{"transitions_by_step", &Profile::steps},
  };
}

template <class T>
constexpr auto by_measure_schema(const char* name) {
  return stored::Record{
      name,
      stored::Member{"conversions", &ByMeasure<T>::conversions},
      stored::Member{"value", &ByMeasure<T>::value},
  };
}

constexpr auto stored_schema(stored::Type<ByMeasure<std::vector<double>>>) {
  return by_measure_schema<std::vector<double>>("attribution.amounts_by_measure");
}

constexpr auto stored_schema(stored::Type<ByMeasure<double>>) {
  return by_measure_schema<double>("attribution.amount_by_measure");
}

constexpr auto stored_schema(stored::Type<Credit>) {
  return stored::Record{
      "attribution.credit",
      stored::Member{"channels", &Credit::channels},
      stored::Member{"baseline", &Credit::baseline},
  };
}

constexpr auto stored_schema(stored::Type<Model>) {
  return stored::enumeration<Model>("attribution.model", {
                                                             {"first_touch", Model::First},
                                                             {"last_touch", Model::Last},
                                                             {"last_non_direct", Model::LastNonDirect},
                                                             {"linear", Model::Linear},
                                                             {"position", Model::Position},
                                                             {"time_decay", Model::Decay},
                                                             {"equal", Model::Equal},
                                                             {"markov", Model::Markov},
                                                             {"shapley", Model::Shapley},
                                                             {"calibrated", Model::Calibrated},
                                                         });
}

constexpr auto stored_schema(stored::Type<Bounds>) {
  return stored::Record{
      "attribution.bounds",
      stored::Member{"low", &Bounds::low},
      stored::Member{"high", &Bounds::high},
  };
}

constexpr auto stored_schema(stored::Type<CreditBounds>) {
  return stored::Record{
      "attribution.credit_bounds",
      stored::Member{"amount", &CreditBounds::amount},
      stored::Member{"share", &CreditBounds::share},
      stored::Member{"gain", &CreditBounds::gain},
      stored::Member{"baseline", &CreditBounds::baseline},
  };
}

constexpr auto stored_schema(stored::Type<ByMeasure<CreditBounds>>) {
  return by_measure_schema<CreditBounds>("attribution.credit_bounds_by_measure");
}

constexpr auto stored_schema(stored::Type<ModelCredit>) {
  return stored::Record{
      "attribution.model_credit",
      stored::Member{"model", &ModelCredit::model},
      stored::Member{"credit", &ModelCredit::credit},
      stored::Member{"bounds", &ModelCredit::bounds},
  };
}

constexpr auto stored_schema(stored::Type<Skill>) {
  return stored::Record{
      "attribution.held_out_fit",
      stored::Member{"log_loss", &Skill::loss},
      stored::Member{"gain", &Skill::gain},
      stored::Member{"auc", &Skill::auc},
  };
}

constexpr auto stored_schema(stored::Type<Chain>) {
  return stored::Record{
      "attribution.chain",
      stored::Member{"order", &Chain::order},
      stored::Member{"states", &Chain::states},
      stored::Member{"starts", &Chain::starts},
      stored::Member{"rewards", &Chain::rewards},
      stored::Member{"link_ends", &Chain::link_ends},
      stored::Member{"link_sources", &Chain::link_sources},
      stored::Member{"link_flows", &Chain::link_flows},
      stored::Member{"single_channel_credit", &Chain::solo},
  };
}

constexpr auto stored_schema(stored::Type<ByMeasure<Bounds>>) {
  return by_measure_schema<Bounds>("attribution.bounds_by_measure");
}

constexpr auto stored_schema(stored::Type<MarkovOutcome>) {
  return stored::Record{
      "attribution.markov",
      stored::Member{"chain", &MarkovOutcome::chain},
      stored::Member{"removal_effects", &MarkovOutcome::removal_effects},
      stored::Member{"removal_bounds", &MarkovOutcome::removal_bounds},
  };
}

constexpr auto stored_schema(stored::Type<ChannelPair>) {
  return stored::Record{
      "attribution.channel_pair",
      stored::Member{"first", &ChannelPair::first},
      stored::Member{"second", &ChannelPair::second},
  };
}

constexpr auto stored_schema(stored::Type<SetTerms>) {
  return stored::Record{
      "attribution.design_matrix",
      stored::Member{"channel_count", &SetTerms::channel_count},
      stored::Member{"pairs", &SetTerms::pairs},
      stored::Member{"sets", &SetTerms::sets},
  };
}

constexpr auto stored_schema(stored::Type<Link>) {
  return stored::enumeration<Link>("attribution.link", {
                                                           {"logistic", Link::Logistic},
                                                           {"exponential", Link::Exponential},
                                                       });
}

constexpr auto stored_schema(stored::Type<Response>) {
  return stored::Record{
      "attribution.response",
      stored::Member{"link", &Response::link},
      stored::Member{"base", &Response::base},
      stored::Member{"effects", &Response::effects},
  };
}

constexpr auto stored_schema(stored::Type<Synergy>) {
  return stored::Record{
      "attribution.interaction",
      stored::Member{"pair", &Synergy::pair},
      stored::Member{"journeys", &Synergy::journeys},
      stored::Member{"conversions", &Synergy::conversions},
      stored::Member{"expected", &Synergy::expected},
  };
}

constexpr auto stored_schema(stored::Type<ShapleyOutcome>) {
  return stored::Record{
      "attribution.shapley",
      stored::Member{"design", &ShapleyOutcome::design},
      stored::Member{"converted", &ShapleyOutcome::converted},
      stored::Member{"response", &ShapleyOutcome::response},
      stored::Member{"resampled", &ShapleyOutcome::resampled},
      stored::Member{"fit", &ShapleyOutcome::skill},
      stored::Member{"fit_with_interactions", &ShapleyOutcome::paired_skill},
      stored::Member{"interaction_gain", &ShapleyOutcome::pair_gain},
      stored::Member{"interactions", &ShapleyOutcome::synergies},
  };
}

constexpr auto stored_schema(stored::Type<Member>) {
  return stored::Record{
      "attribution.member",
      stored::Member{"name", &Member::name},
      stored::Member{"channel", &Member::channel},
      stored::Member{"share", &Member::share},
  };
}

constexpr auto stored_schema(stored::Type<Timeline>) {
  return stored::Record{
      "attribution.timeline",
      stored::Member{"first", &Timeline::first},
      stored::Member{"last", &Timeline::last},
      stored::Member{"from", &Timeline::from},
      stored::Member{"until", &Timeline::until},
      stored::Member{"has_dates", &Timeline::has_dates},
  };
}

constexpr auto stored_schema(stored::Type<PeriodLength>) {
  return stored::enumeration<PeriodLength>("attribution.period_length", {
                                                                            {"week", PeriodLength::Week},
                                                                            {"month", PeriodLength::Month},
                                                                            {"quarter", PeriodLength::Quarter},
                                                                        });
}

constexpr auto stored_schema(stored::Type<Period>) {
  return stored::Record{
      "attribution.period",
      stored::Member{"name", &Period::name},
      stored::Member{"is_partial", &Period::is_partial},
  };
}

constexpr auto stored_schema(stored::Type<Slice>) {
  return stored::Record{
      "attribution.slice",
      stored::Member{"period", &Slice::period},
      stored::Member{"segment", &Slice::segment},
      stored::Member{"total", &Slice::total},
      stored::Member{"unattributed", &Slice::unattributed},
      stored::Member{"squares", &Slice::squares},
      stored::Member{"credits", &Slice::credits},
  };
}

constexpr auto stored_schema(stored::Type<Breakdown>) {
  return stored::Record{
      "attribution.breakdown",
      stored::Member{"length", &Breakdown::length},
      stored::Member{"periods", &Breakdown::periods},
      stored::Member{"segments", &Breakdown::segments},
      stored::Member{"slices", &Breakdown::slices},
  };
}

constexpr auto stored_schema(stored::Type<ChannelMaturity>) {
  return stored::Record{
      "attribution.channel_maturity",
      stored::Member{"observed", &ChannelMaturity::observed},
      stored::Member{"matured", &ChannelMaturity::matured},
      stored::Member{"is_young", &ChannelMaturity::is_young},
  };
}

constexpr auto stored_schema(stored::Type<Maturity>) {
  return stored::Record{
      "attribution.maturity",
      stored::Member{"channels", &Maturity::channels},
      stored::Member{"horizon", &Maturity::horizon},
  };
}

constexpr auto stored_schema(stored::Type<FunnelGroup>) {
  return stored::Record{
      "attribution.funnel_group",
      stored::Member{"name", &FunnelGroup::name},
      stored::Member{"users", &FunnelGroup::users},
      stored::Member{"median_days", &FunnelGroup::median_days},
  };
}

constexpr auto stored_schema(stored::Type<Funnel>) {
  return stored::Record{
      "attribution.funnel",
      stored::Member{"steps", &Funnel::steps},
      stored::Member{"everyone", &Funnel::everyone},
      stored::Member{"by_channel", &Funnel::by_channel},
      stored::Member{"by_segment", &Funnel::by_segment},
      stored::Member{"credit", &Funnel::credit},
  };
}

constexpr auto stored_schema(stored::Type<Costs>) {
  return stored::Record{
      "attribution.costs",
      stored::Member{"spend", &Costs::spend},
      stored::Member{"limits", &Costs::limits},
      stored::Member{"elasticities", &Costs::elasticities},
  };
}

constexpr auto stored_schema(stored::Type<LiftTest>) {
  return stored::Record{
      "attribution.lift_test",
      stored::Member{"channel", &LiftTest::channel},
      stored::Member{"incremental", &LiftTest::incremental},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "attribution.result",
      stored::Member{"settings", &Outcome::settings},
      stored::Member{"channels", &Outcome::channels},
      stored::Member{"row_counts", &Outcome::census},
      stored::Member{"cleaning", &Outcome::cleaning},
      stored::Member{"unattributed", &Outcome::unattributed},
      stored::Member{"profile", &Outcome::profile},
      stored::Member{"last_touch", &Outcome::last_touch},
      stored::Member{"models", &Outcome::models},
      stored::Member{"fit_by_order", &Outcome::order_skills},
      stored::Member{"markov", &Outcome::markov},
      stored::Member{"shapley", &Outcome::shapley},
      stored::Member{"resamples", &Outcome::resamples},
      stored::Member{"notes", &Outcome::notes},
      stored::Member{"members", &Outcome::members},
      stored::Member{"timeline", &Outcome::timeline},
      stored::Member{"breakdown", &Outcome::breakdown},
      stored::Member{"maturity", &Outcome::maturity},
      stored::Member{"funnel", &Outcome::funnel},
      stored::Member{"costs", &Outcome::costs},
      stored::Member{"tests", &Outcome::tests},
  };
}

}  // namespace assay::attribution
