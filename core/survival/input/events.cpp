#include "core/survival/input/events.h"

#include <algorithm>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/classes.h"
#include "core/evaluate/names.h"

namespace assay::survival {
namespace {

constexpr std::string_view staying_words =
    "active alive living current censored ongoing enrolled running retained stayed staying still open working "
    "employed existing subscribed survived operating ok joined completed graduated";
constexpr std::string_view going_words =
    "churn churned left died dead death deceased failed failure broken cancelled canceled closed terminated dropped "
    "dropout withdrawn withdrew lapsed lost quit resigned inactive expired ended event attrited exited relapse";

/// What a value says by itself, or by a yes or no under the column's name.
Status status_by_words(const std::string& value, const std::string& column) {
  if (const std::optional<bool> is_yes = yes_or_no(value)) {
    const bool asks_if_staying = evaluate::has_word(column, staying_words) && !evaluate::has_word(column, going_words);
    return *is_yes != asks_if_staying ? Status::Gone : Status::StillThere;
  }
  const bool is_denied = evaluate::has_word(value, "not no non never");
  if (evaluate::has_word(value, going_words)) return is_denied ? Status::StillThere : Status::Gone;
  if (evaluate::has_word(value, staying_words)) return is_denied ? Status::Gone : Status::StillThere;
  return Status::Unknown;
}

[[noreturn]] void ask_which_means_gone(const Column& category) {
  std::vector<Remedy> remedies;
  for (const std::string& value : category.levels()) {
    remedies.push_back({in_quotes(value) + " means gone", {{"happened", Names{value}}}});
  }
  throw Refusal(fmt::format("Which value of {} means that the event happened?", in_quotes(category.name())), "happened",
                std::move(remedies));
}

std::vector<Status> guess_statuses(const Column& category) {
  std::vector<Status> statuses;
  for (const std::string& value : category.levels()) statuses.push_back(status_by_words(value, category.name()));
  if (!contains(statuses, Status::Unknown)) return statuses;
  // With codes such as 1 and 2, the 1 is no yes.
  if (std::ranges::any_of(category.levels(), has_digit)) ask_which_means_gone(category);
  if (contains(statuses, Status::StillThere)) {
    if (contains(statuses, Status::Gone)) ask_which_means_gone(category);
    std::ranges::replace(statuses, Status::Unknown, Status::Gone);
  } else if (statuses.size() == 2 && contains(statuses, Status::Gone)) {
    std::ranges::replace(statuses, Status::Unknown, Status::StillThere);
  } else if (statuses.size() == 1) {
    statuses = {Status::Gone};
  } else {
    ask_which_means_gone(category);
  }
  return statuses;
}

std::vector<Status> named_statuses(const Column& category, const Names& happened) {
  std::vector<Status> statuses(category.levels().size(), Status::StillThere);
  for (const std::string& value : happened) {
    const auto found = std::ranges::find(category.levels(), value);
    if (found == category.levels().end()) {
      refuse_setting("happened", "{} has no value {}. It has {}.", in_quotes(category.name()), in_quotes(value),
                     quoted_list(category.levels()));
    }
    statuses[static_cast<std::size_t>(found - category.levels().begin())] = Status::Gone;
  }
  return statuses;
}

}  // namespace

Events read_events(const Column& column, const Names& happened) {
  constexpr std::size_t most_values = 20;
  Events events;
  if (column.type() == ColumnType::DateTime) {
    for (const double date : column.numbers())
      events.statuses.push_back(is_blank(date) ? Status::StillThere : Status::Gone);
    return events;
  }
  if (evaluate::count_values(column, most_values) > most_values) {
    refuse_setting("event", "{} has more than {} different values, but an event has either happened or not.",
                   in_quotes(column.name()), most_values);
  }
  const Column category = column.as_category();
  const std::vector<Status> by_level = happened.empty() ? guess_statuses(category) : named_statuses(category, happened);
  for (std::size_t level = 0; level < by_level.size(); ++level) {
    (by_level[level] == Status::Gone ? events.gone_values : events.staying_values).push_back(category.levels()[level]);
  }
  // A column that is filled in for one side alone leaves the other blank.
  Status of_blank = events.staying_values.empty() ? Status::StillThere : Status::Unknown;
  if (events.gone_values.empty() && !events.staying_values.empty()) of_blank = Status::Gone;
  for (const Code code : category.codes()) {
    events.statuses.push_back(code == blank_code ? of_blank : by_level[static_cast<std::size_t>(code)]);
  }
  return events;
}

}  // namespace assay::survival
