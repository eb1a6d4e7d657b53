#include "core/uplift/findings/plan_words.h"

namespace assay::uplift {
namespace {

std::string who_in_words(const ViewModel& view_model, const Plan& plan) {
  const Population population = view_model.outcome.arms[plan.arm.value_or(0)].population();
  const std::string people = counted(static_cast<std::size_t>(plan.people), "person", "people");
  if (population == Population::Everyone) {
    if (plan.people == plan.audience) return view_model.view.hold_out > 0 ? "all but the hold-out" : "everyone";
    return (plan.is_targeted() ? "the top " : "any ") + people;
  }
  const std::string like =
      population == Population::Treated ? "like those who were treated" : "who could have been treated or not";
  return fmt::format("{}{} {}", plan.is_targeted() ? "the top " : "", people, like);
}

}  // namespace

std::string plan_name(const ViewModel& view_model, const Plan& plan) {
  if (plan.people == 0) return "no one";
  const std::string who = who_in_words(view_model, plan);
  if (!plan.arm) return who + ", each with their best treatment";
  return view_model.outcome.arms.size() == 1 ? who
                                             : fmt::format("{} with {}", who, view_model.treatment_name(*plan.arm));
}

std::string yield_in_words(const ViewModel& view_model, const Plan& plan) {
  if (view_model.planner.terms().is_priced()) return "a profit of " + in_words(plan.profit, NumberStyle::Money);
  const std::string interval =
      interval_in_words(plan.extra.value < 0 ? negated(plan.extra) : plan.extra, view_model.extra_style());
  return view_model.extra_in_words(plan.extra) + (interval.empty() ? "" : fmt::format(" ({})", interval));
}

std::string break_even_in_words(const ViewModel& view_model, const Plan& plan) {
  const Terms& terms = view_model.planner.terms();
  if (!(plan.extra.value > 0)) return {};
  const auto each = [&](double factor) {
    return Estimate{factor * plan.extra.value / plan.people, factor * plan.extra.low / plan.people,
                    factor * plan.extra.high / plan.people};
  };
  if (terms.value) {
    return fmt::format("It pays while treating a person costs less than {}.",
                       in_words(each(*terms.value), NumberStyle::Money));
  }
  if (plan.spend > 0) {
    const Estimate price = {plan.spend / plan.extra.value, plan.spend / plan.extra.high,
                            plan.extra.low > 0 ? plan.spend / plan.extra.low : blank};
    return fmt::format("It pays if {} is worth more than {}.", view_model.unit_in_words(),
                       in_words(price, NumberStyle::Money));
  }
  if (terms.has_costs) return {};
  if (view_model.outcome.binary()) {
    return fmt::format("It pays while treating a person costs less than {} of what {} is worth.",
                       value_in_words(each(1), NumberStyle::Percent), view_model.unit_in_words());
  }
  return fmt::format("It pays while treating a person costs less than what {} of {} is worth.", value_in_words(each(1)),
                     view_model.measure());
}

std::string lead_in_words(const ViewModel& view_model, const Plan& plan) {
  const Planner& planner = view_model.planner;
  const Plan& rival = planner.rival();
  if (!plan.is_targeted() || rival.people == 0) return {};
  const NumberStyle style = planner.terms().is_priced() ? NumberStyle::Money : view_model.extra_style();
  std::string verdict =
      planner.is_clearly_ahead(plan) ? "which is clearly less" : "and the plan's lead could be chance";
  if (plan.net().value < rival.net().value) verdict = "which is more";
  return fmt::format("Treating {} would bring {}, {}.", plan_name(view_model, rival),
                     value_in_words(rival.net(), style), verdict);
}

}  // namespace assay::uplift
