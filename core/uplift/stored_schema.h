#pragma once

#include "core/base/stored_schema.h"
#include "core/learn/stored_schema.h"
#include "core/study/stored_schema.h"
#include "core/uplift/outcome.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::uplift {

constexpr auto stored_schema(stored::Type<GroupEffect>) {
  return stored::Record{
      "uplift.group_effect",
      stored::Member{"effect", &GroupEffect::effect},
      stored::Member{"treated", &GroupEffect::treated},
      stored::Member{"control", &GroupEffect::control},
      stored::Member{"treated_mean", &GroupEffect::treated_mean},
      stored::Member{"control_mean", &GroupEffect::control_mean},
  };
}

constexpr auto stored_schema(stored::Type<Imbalance>) {
  return stored::Record{
      "uplift.imbalance",
      stored::Member{"label", &Imbalance::label},
      stored::Member{"standardised_difference", &Imbalance::difference},
      stored::Member{"weighted_difference", &Imbalance::weighted},
  };
}

constexpr auto stored_schema(stored::Type<Population>) {
  return stored::enumeration<Population>("uplift.population", {
                                                                  {"everyone", Population::Everyone},
                                                                  {"treated", Population::Treated},
                                                                  {"overlap", Population::Overlap},
                                                              });
}

constexpr auto stored_schema(stored::Type<Overlap>) {
  return stored::Record{
      "uplift.overlap",
      stored::Member{"treated", &Overlap::treated},
      stored::Member{"control", &Overlap::control},
      stored::Member{"extreme_share", &Overlap::extreme_share},
      stored::Member{"population", &Overlap::population},
      stored::Member{"comparable_rows", &Overlap::comparable},
      stored::Member{"population_differences", &Overlap::traits},
  };
}

constexpr auto stored_schema(stored::Type<Method>) {
  return stored::enumeration<Method>("uplift.method", {
                                                          {"two_model", Method::TwoModel},
                                                          {"logistic", Method::Logistic},
                                                          {"s_learner", Method::S},
                                                          {"x_learner", Method::X},
                                                          {"r_learner", Method::R},
                                                          {"dr_learner", Method::Dr},
                                                          {"transformed_outcome", Method::Transformed},
                                                          {"forest", Method::Forest},
                                                          {"average", Method::Average},
                                                          {"response", Method::Response},
                                                          {"score_column", Method::Column},
                                                      });
}

constexpr auto stored_schema(stored::Type<Curve>) {
  return stored::Record{
      "uplift.curve",
      stored::Member{"heights", &Curve::heights},
      stored::Member{"standard_errors", &Curve::standard_errors},
  };
}

constexpr auto stored_schema(stored::Type<Decile>) {
  return stored::Record{
      "uplift.decile",
      stored::Member{"effect", &Decile::effect},
      stored::Member{"mean_score", &Decile::mean_score},
      stored::Member{"treated", &Decile::treated},
      stored::Member{"control", &Decile::control},
  };
}

constexpr auto stored_schema(stored::Type<Ranking>) {
  return stored::Record{
      "uplift.ranking",
      stored::Member{"method", &Ranking::method},
      stored::Member{"qini", &Ranking::qini},
      stored::Member{"auuc", &Ranking::auuc},
      stored::Member{"unnormalised_area", &Ranking::plain_area},
      stored::Member{"qini_curve", &Ranking::qini_curve},
      stored::Member{"uplift_curve", &Ranking::uplift_curve},
      stored::Member{"first_percent", &Ranking::first_percent},
      stored::Member{"deciles", &Ranking::deciles},
      stored::Member{"standard_error_inflation", &Ranking::inflation},
  };
}

constexpr auto stored_schema(stored::Type<Assessment>) {
  return stored::Record{
      "uplift.assessment",
      stored::Member{"rows", &Assessment::rows},
      stored::Member{"rankings", &Assessment::rankings},
      stored::Member{"recommended", &Assessment::recommended},
      stored::Member{"qini_optimism", &Assessment::qini_allowance},
      stored::Member{"targeting_helps", &Assessment::targeting_helps},
      stored::Member{"treatments", &Assessment::treatments},
      stored::Member{"resampled_errors", &Assessment::resampled_errors},
      stored::Member{"perfect_qini", &Assessment::perfect_qini},
      stored::Member{"perfect_uplift", &Assessment::perfect_uplift},
  };
}

constexpr auto stored_schema(stored::Type<Scorer::Term>) {
  return stored::Record{
      "uplift.model_term",
      stored::Member{"weight", &Scorer::Term::weight},
      stored::Member{"ensemble", &Scorer::Term::ensemble},
  };
}

constexpr auto stored_schema(stored::Type<Scorer>) {
  return stored::Record{
      "uplift.model",
      stored::Member{"offset", &Scorer::offset},
      stored::Member{"terms", &Scorer::terms},
  };
}

constexpr auto stored_schema(stored::Type<Segment>) {
  return stored::Record{
      "uplift.segment",
      stored::Member{"parent", &Segment::parent},
      stored::Member{"rule", &Segment::rule},
      stored::Member{"share", &Segment::share},
      stored::Member{"measured", &Segment::measured},
  };
}

constexpr auto stored_schema(stored::Type<Band>) {
  return stored::Record{
      "uplift.band",
      stored::Member{"label", &Band::label},
      stored::Member{"measured", &Band::measured},
      stored::Member{"predicted", &Band::predicted},
      stored::Member{"slot", &Band::slot},
  };
}

constexpr auto stored_schema(stored::Type<Banding>) {
  return stored::Record{
      "uplift.banding",
      stored::Member{"cuts", &Banding::cuts},
      stored::Member{"levels", &Banding::levels},
  };
}

constexpr auto stored_schema(stored::Type<NamedSegment>) {
  return stored::Record{
      "uplift.named_segment",
      stored::Member{"column", &NamedSegment::column},
      stored::Member{"banding", &NamedSegment::banding},
      stored::Member{"bands", &NamedSegment::bands},
  };
}

constexpr auto stored_schema(stored::Type<Contrast>) {
  return stored::Record{
      "uplift.contrast",
      stored::Member{"arm", &Contrast::arm},
      stored::Member{"base", &Contrast::base},
      stored::Member{"level", &Contrast::level},
      stored::Member{"base_level", &Contrast::base_level},
      stored::Member{"effect", &Contrast::effect},
      stored::Member{"lift", &Contrast::lift},
      stored::Member{"adjusted", &Contrast::adjusted},
      stored::Member{"rows", &Contrast::rows},
      stored::Member{"base_rows", &Contrast::base_rows},
  };
}

constexpr auto stored_schema(stored::Type<MetricResult>) {
  return stored::Record{
      "uplift.metric",
      stored::Member{"name", &MetricResult::name},
      stored::Member{"event", &MetricResult::event},
      stored::Member{"against_control", &MetricResult::against_control},
      stored::Member{"between_treatments", &MetricResult::between_treatments},
      stored::Member{"deviation", &MetricResult::deviation},
      stored::Member{"design_effect", &MetricResult::design_effect},
  };
}

constexpr auto stored_schema(stored::Type<Driver>) {
  return stored::Record{
      "uplift.driver",
      stored::Member{"feature", &Driver::feature},
      stored::Member{"importance", &Driver::importance},
      stored::Member{"bands", &Driver::bands},
      stored::Member{"banding", &Driver::banding},
  };
}

constexpr auto stored_schema(stored::Type<Sample>) {
  return stored::Record{
      "uplift.sample",
      stored::Member{"rows", &Sample::rows},
      stored::Member{"treated", &Sample::treated},
      stored::Member{"outcomes", &Sample::outcomes},
      stored::Member{"weights", &Sample::weights},
      stored::Member{"clusters", &Sample::clusters},
      stored::Member{"binary", &Sample::binary},
  };
}

constexpr auto stored_schema(stored::Type<Lead>) {
  return stored::Record{
      "uplift.lead",
      stored::Member{"value", &Lead::value},
      stored::Member{"variance", &Lead::variance},
  };
}

constexpr auto stored_schema(stored::Type<MixedPoint>) {
  return stored::Record{
      "uplift.mixed_point",
      stored::Member{"percent", &MixedPoint::percent},
      stored::Member{"last_effect", &MixedPoint::last_effect},
      stored::Member{"shares", &MixedPoint::shares},
      stored::Member{"lead", &MixedPoint::lead},
  };
}

constexpr auto stored_schema(stored::Type<ArmOutcome>) {
  return stored::Record{
      "uplift.arm",
      stored::Member{"name", &ArmOutcome::name},
      stored::Member{"unadjusted", &ArmOutcome::raw},
      stored::Member{"effect", &ArmOutcome::effect},
      stored::Member{"balance", &ArmOutcome::balance},
      stored::Member{"overlap", &ArmOutcome::overlap},
      stored::Member{"assessment", &ArmOutcome::assessment},
      stored::Member{"recommended", &ArmOutcome::recommended},
      stored::Member{"model", &ArmOutcome::scorer},
      stored::Member{"scores", &ArmOutcome::scores},
      stored::Member{"segments", &ArmOutcome::segments},
      stored::Member{"drivers", &ArmOutcome::drivers},
      stored::Member{"policy_sample", &ArmOutcome::audit},
      stored::Member{"rows_without_comparison", &ArmOutcome::uncompared},
      stored::Member{"leaves", &ArmOutcome::leaves},
      stored::Member{"named_segments", &ArmOutcome::named_segments},
      stored::Member{"score_percentiles", &ArmOutcome::score_percentiles},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "uplift.result",
      stored::Member{"treatment", &Outcome::treatment},
      stored::Member{"control", &Outcome::control},
      stored::Member{"outcome", &Outcome::measure},
      stored::Member{"positive", &Outcome::wanted},
      stored::Member{"score", &Outcome::score},
      stored::Member{"rows", &Outcome::rows},
      stored::Member{"observational", &Outcome::observational},
      stored::Member{"screening", &Outcome::screening},
      stored::Member{"included", &Outcome::included},
      stored::Member{"encoding", &Outcome::encoding},
      stored::Member{"arms", &Outcome::arms},
      stored::Member{"notes", &Outcome::notes},
      stored::Member{"splits", &Outcome::splits},
      stored::Member{"resamples", &Outcome::resamples},
      stored::Member{"wants_less", &Outcome::wants_less},
      stored::Member{"study", &Outcome::study},
      stored::Member{"assignment", &Outcome::assignment},
      stored::Member{"split_is_intended", &Outcome::split_is_intended},
      stored::Member{"scorecard", &Outcome::scorecard},
      stored::Member{"row_arms", &Outcome::row_arms},
      stored::Member{"table_rows", &Outcome::table_rows},
      stored::Member{"unlisted", &Outcome::unlisted},
      stored::Member{"ignored", &Outcome::ignored},
      stored::Member{"cluster_size", &Outcome::cluster_size},
      stored::Member{"rows_per_day", &Outcome::rows_per_day},
      stored::Member{"pooled_mix", &Outcome::pooled_mix},
  };
}

}  // namespace assay::uplift
