#include "core/attribution/findings/premises.h"

#include "core/base/wording.h"

namespace assay::attribution {
namespace {

std::string so_many(double count, std::string_view singular, std::string_view plural = {}) {
  return counted(static_cast<std::size_t>(count), singular, plural);
}

Action correction(std::string label, std::string help, Values changes) {
  return {.label = std::move(label), .help = std::move(help), .kind = ActionKind::Rerun, .changes = std::move(changes)};
}

Premise duplicates_premise(const Duplicates& found, bool are_kept) {
  Names signs;
  if (found.by_order > 0) signs.push_back(fmt::format("under the same {}", in_quotes(found.order_column)));
  if (found.by_time > 0) {
    signs.push_back(found.seconds == 0 ? "for the same user at the same time"
                                       : fmt::format("for the same user within {} seconds", in_words(found.seconds)));
  }
  const std::string seen =
      fmt::format("{} a conversion again, {}.", so_many(found.by_order + found.by_time, "row logs", "rows log"),
                  joined(signs, " or "));
  if (are_kept) {
    return {seen + " Every row is counted, as you chose.",
            {correction("Count each once", "Runs again without those rows.", {{"keep-duplicates", false}})}};
  }
  return {fmt::format("{} Each conversion counts once{}.", seen,
                      found.are_items ? ", with the values of an order's rows added up" : ""),
          {correction("Count every row", "Runs again, taking each of those rows for a conversion of its own.",
                      {{"keep-duplicates", true}})}};
}

Premise repeat_purchases_premise(const Duplicates& found) {
  return {fmt::format("{} the user, time, channel and value of another. Users often convert again soon in this log, so "
                      "every one counts.",
                      so_many(found.taken_as_real, "conversion has", "conversions have")),
          {correction("Count them once", "Runs again, taking them for one conversion that was logged twice.",
                      {{"duplicate-seconds", 0.0}, {"keep-duplicates", false}})}};
}

Premise robots_premise(const Robots& found, bool are_kept) {
  const bool is_one = found.count == 1;
  Names names;
  for (const std::string& name : found.busiest) names.push_back(in_quotes(name));
  const double unnamed = found.count - static_cast<double>(names.size());
  if (unnamed > 0) names.push_back(so_many(unnamed, "other"));
  const std::string seen =
      fmt::format("{} {} {} {} of the rows ({}), like {}.", is_one ? "The user" : "The users", list_in_words(names),
                  is_one ? "has" : "have", in_words(found.share, NumberStyle::Percent),
                  in_words(found.rows, NumberStyle::Count), is_one ? "a robot or a shared id" : "robots or shared ids");
  const std::string_view them = is_one ? "this user" : "these users";
  if (are_kept) {
    return {
        seen + " Those touches are kept, as you chose, and can flatten the credit.",
        {correction(fmt::format("Leave {} out", them), "Runs again without those touches.", {{"keep-robots", false}})}};
  }
  const std::string converted =
      found.conversions > 0
          ? fmt::format(", and {} unattributed", so_many(found.conversions, "conversion goes", "conversions go"))
          : "";
  return {fmt::format("{} Those touches are left out{}.", seen, converted),
          {correction(fmt::format("Keep {}", them), "Runs again with those touches.", {{"keep-robots", true}})}};
}

Premise refunds_premise(const Refunds& found) {
  std::string text = so_many(found.rows, "row is a refund", "rows are refunds");
  text += found.netted > 0
              ? fmt::format(": {} is taken off the value of the purchases.", in_words(found.netted, NumberStyle::Money))
              : ", and no touch.";
  constexpr double half_a_cent = 0.005;
  if (found.unmatched >= half_a_cent) {
    text += fmt::format(" Refunds of {} match no purchase here, and are left out.",
                        in_words(found.unmatched, NumberStyle::Money));
  }
  return {text};
}

}  // namespace

std::vector<Premise> cleaning_premises(const Outcome& outcome) {
  const Settings settings = settings_schema().read(outcome.settings);
  const auto& [duplicates, refunds, robots] = outcome.cleaning;
  std::vector<Premise> premises;
  if (robots.count > 0) premises.push_back(robots_premise(robots, settings.keep_robots));
  if (duplicates.by_order + duplicates.by_time > 0) {
    premises.push_back(duplicates_premise(duplicates, settings.keep_duplicates));
  }
  if (duplicates.taken_as_real > 0) premises.push_back(repeat_purchases_premise(duplicates));
  if (refunds.rows > 0) premises.push_back(refunds_premise(refunds));
  return premises;
}

std::vector<Premise> premises_of(const Outcome& outcome) {
  std::vector<Premise> premises;
  if (outcome.census.users > 0) {
    const auto column = [&](const char* role) { return in_quotes(value_of<std::string>(outcome.settings, role)); };
    premises.push_back({fmt::format("The rows are the touches of {}, told apart by {} and put in order by {}.{}",
                                    so_many(outcome.census.users, "user"), column("user"), column("time"),
                                    outcome.resamples > 0 ? " Each user counts once towards an interval." : "")});
  }
  append(premises, cleaning_premises(outcome));
  return premises;
}

}  // namespace assay::attribution
