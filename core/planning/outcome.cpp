#include "core/planning/outcome.h"

#include <algorithm>
#include <cmath>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/planning/assignment.h"

namespace assay::planning {
namespace {

void check_outcome(const Settings& settings) {
  if (settings.rate && settings.mean) refuse_setting("mean", "Give either a rate or a mean, and not both.");
  if (!settings.rate && !settings.mean) {
    refuse_setting("rate",
                   "Enter today's rate, such as 0.05 if 5% buy, or for an amount its mean and standard deviation.");
  }
  if (settings.lift == 0) refuse_setting("lift", "No test can detect a lift of zero.");
  if (settings.mean) {
    if (*settings.mean == 0) refuse_setting("mean", "A lift is a share of the mean, so the mean cannot be zero.");
    if (!(settings.deviation > 0)) refuse_setting("deviation", "An amount needs its standard deviation, above zero.");
    return;
  }
  if (*settings.rate == 0 || *settings.rate == 1) refuse_setting("rate", "The rate must be between 0 and 1.");
  if (const double raised = *settings.rate * (1 + settings.lift); raised < 0 || raised > 1) {
    refuse_setting("lift", "A lift of {} would take the rate to {}. For a lift of 10%, enter 0.1.",
                   in_words(settings.lift, NumberStyle::Percent), in_words(raised, NumberStyle::Percent));
  }
}

/// As the average person finds it, which is what unequal clusters cost (Eldridge and others 2006).
double cluster_size_in(const Column& column) {
  double squares = 0;
  for (const Rows& unit : units_of(column)) squares += std::pow(static_cast<double>(unit.size()), 2);
  return squares / static_cast<double>(column.size());
}

}  // namespace

Outcome run(const Table& table, const Settings& settings) {
  check_outcome(settings);
  TestDesign design{.level = settings.rate ? *settings.rate : *settings.mean,
                    .deviation = settings.rate ? std::nullopt : settings.deviation,
                    .treatments = static_cast<double>(settings.treatments),
                    .control_share = settings.control_share.value_or(1.0 / (settings.treatments + 1)),
                    .cluster_size = settings.cluster_size.value_or(1),
                    .correlation = settings.correlation.value_or(0)};
  if (!settings.cluster.empty() && table.rows() > 0)
    design.cluster_size = cluster_size_in(table.column(settings.cluster, "cluster"));
  if (design.cluster_size > 1 && !settings.correlation) {
    throw Refusal("People in one cluster are alike, so each tells less. How alike are they?", "correlation",
                  {{"A little, as a store's customers are (0.02)", {{"correlation", 0.02}}},
                   {"Much, as a household is (0.3)", {{"correlation", 0.3}}}});
  }
  if (is_blank(people_needed(design, settings.lift, settings.power)))
    refuse_setting("lift", "No number of people is enough to detect so small a lift.");
  return {design, settings.lift, settings.power, settings.per_day, settings.stratify, settings.cluster, settings.seed};
}

Size size_of(const Outcome& outcome, const View& view) {
  const TestDesign& design = outcome.design;
  const double people = view.people ? std::round(std::max(*view.people, design.fewest_people()))
                                    : people_needed(design, outcome.lift, outcome.power);
  const double per_treatment = std::round(people * design.treatment_share());
  return {.people = people,
          .control = people - design.treatments * per_treatment,
          .per_treatment = per_treatment,
          .detectable = detectable_lift(design, people, outcome.power, outcome.lift),
          .power = power_of(design, people, outcome.lift),
          .days = std::ceil(people / outcome.per_day.value_or(blank))};
}

}  // namespace assay::planning
