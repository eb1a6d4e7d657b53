#include "core/uplift/input/direction.h"

#include <algorithm>

#include "core/evaluate/names.h"

namespace assay::uplift {
namespace {

using evaluate::has_word;

constexpr std::string_view losses =
    "churn churned attrition attrited cancel cancels cancelled canceled cancellation cancellations unsubscribe "
    "unsubscribes unsubscribed unsub unsubs uninstall uninstalled optout defaulted defaults delinquent delinquency "
    "arrears overdue debt lapse lapsed exited dropout abandoned abandonment bounce bounced bounces died death deaths "
    "mortality relapse readmitted readmission readmissions injury injuries accident accidents incident incidents "
    "cost costs expense expenses loss losses lost waste refund refunds refunded chargeback chargebacks writeoff fraud "
    "complaint complaints complained escalated escalations defect defects error errors failed failure failures crash "
    "crashes crashed missed noshow absent absence absences late delay delays delayed latency downtime wait waiting";

/// These name a loss only as a yes or no: "days_left" is no loss.
constexpr std::string_view lost_events = "left quit default terminated dropped";

/// These turn a loss round, or make it part of another measure: "churn_prevented", "revenue_after_refunds".
constexpr std::string_view reversing =
    "no not non never without free prevented avoided averted saved saving savings reduction recovered resolved "
    "retained neg negative minus weight until";

bool names_a_loss(std::string_view name, bool is_event) {
  const Names words = words_of(name);
  for (const Names& phrase : {Names{"no", "show"}, Names{"no", "shows"}, Names{"opt", "out"}, Names{"opted", "out"},
                              Names{"support", "tickets"}, Names{"support", "calls"}}) {
    if (!std::ranges::search(words, phrase).empty()) return true;
  }
  const auto loss = std::ranges::find_if(words, [&](const std::string& word) {
    return has_word(word, losses) || (is_event && has_word(word, lost_events));
  });
  const auto qualifies = [](const std::string& word) { return has_word(word, "after before less of to excl"); };
  const bool is_qualifier = loss != words.end() && std::any_of(words.begin(), loss, qualifies) &&
                            !has_word(name, "number num count amount value share rate sum total");
  return loss != words.end() && !is_qualifier && !has_word(name, reversing);
}

}  // namespace

bool looks_like_a_loss(const evaluate::Target& outcome) {
  if (outcome.classes.empty()) {
    return names_a_loss(outcome.name, false) &&
           std::ranges::any_of(outcome.values, [](double amount) { return amount > 0; });
  }
  if (names_a_loss(outcome.classes.front(), true)) return false;
  return names_a_loss(outcome.classes.back(), true) || names_a_loss(outcome.name, true);
}

}  // namespace assay::uplift
