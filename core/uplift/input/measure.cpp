#include "core/uplift/input/measure.h"

#include <algorithm>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/evaluate/names.h"

namespace assay::uplift {
namespace {

/// Models work in single precision, where squares of larger numbers overflow.
constexpr double largest_outcome = 1e15;

constexpr std::size_t most_buttons = 5;

/// Blank outside the arms, and zero or no in place of a blank inside them.
Column outcome_in_arms(const Column& outcome, std::span<const ArmIndex> arms) {
  if (!outcome.is_category()) {
    std::vector<double> numbers(outcome.size(), blank);
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (arms[row] != no_arm) numbers[row] = outcome.is_blank_at(row) ? 0 : outcome.numbers()[row];
    }
    return Column::of_numbers(outcome.name(), std::move(numbers));
  }
  Names levels = outcome.levels();
  const auto no = static_cast<Code>(std::ranges::find_if(levels, means_no) - levels.begin());
  if (no == std::ssize(levels)) levels.emplace_back("no");
  std::vector<Code> codes(outcome.codes().begin(), outcome.codes().end());
  std::ranges::replace(codes, blank_code, no);
  Rows selection = all_rows(codes.size());
  std::ranges::replace_if(selection, [&](Row row) { return arms[row] == no_arm; }, no_row);
  return Column::of_codes(outcome.name(), std::move(codes), std::move(levels)).take(selection);
}

/// Two numbers, such as 0 and 49.99, are still amounts unless they are 0 and 1.
evaluate::Task task_of(const Column& outcome, const Settings& settings) {
  if (!settings.positive.empty()) return evaluate::Task::Binary;
  if (!outcome.is_category()) {
    const auto is_answer = [](double number) { return is_blank(number) || number == 0 || number == 1; };
    return std::ranges::all_of(outcome.numbers(), is_answer) ? evaluate::Task::Binary : evaluate::Task::Regression;
  }
  if (evaluate::guess_task(outcome) == evaluate::Task::Binary) return evaluate::Task::Binary;
  std::vector<Remedy> remedies;
  if (outcome.levels().size() <= most_buttons) {
    for (const std::string& level : outcome.levels()) {
      remedies.push_back({fmt::format("{} is wanted", in_quotes(level)), {{"positive", level}}});
    }
  }
  throw Refusal(fmt::format("{} holds text with the values {}. An outcome is a number or a yes or no, so say which "
                            "value is wanted.",
                            in_quotes(outcome.name()), quoted_list(outcome.levels())),
                "positive", std::move(remedies));
}

/// The event of interest is the second class. It is a loss by its own name, or by the column's unless the first is.
bool event_is_a_loss(const evaluate::Target& target) {
  if (is_named_like_a_loss(target.classes.front())) return false;
  return is_named_like_a_loss(target.classes.back()) || is_named_like_a_loss(target.name);
}

/// Settles what is wanted where the user has not, and returns a note that says so.
std::string choose_wanted(evaluate::Target& target) {
  const std::string name = in_quotes(target.name);
  if (target.classes.empty()) return fmt::format("{} was taken as an amount, of which more is wanted.", name);
  if (!event_is_a_loss(target)) {
    return fmt::format("{} was taken as the wanted value of {}.", in_quotes(target.classes.back()), name);
  }
  std::ranges::reverse(target.classes);
  for (double& value : target.values) value = 1 - value;
  return fmt::format("{} was taken as the wanted value of {}, because {} reads as a loss.",
                     in_quotes(target.classes.back()), name, in_quotes(target.classes.front()));
}

}  // namespace

bool is_named_like_a_loss(std::string_view name) {
  return evaluate::has_word(
             name, "churn churned attrition attrited cancelled canceled unsubscribed defaulted lapsed exited died") &&
         !evaluate::has_word(name, "no not non never prevented avoided averted saved retained");
}

evaluate::Target read_measure(const Table& table, const Settings& settings, std::span<const ArmIndex> arms,
                              Names& notes) {
  const Column outcome = outcome_in_arms(table.column(settings.outcome), arms);
  if (std::ranges::any_of(outcome.numbers(), [](double number) { return std::abs(number) > largest_outcome; })) {
    refuse_setting("outcome", "{} has numbers beyond {}, which are too large to model. Divide it first.",
                   in_quotes(outcome.name()), largest_outcome);
  }
  Names superseded;
  evaluate::Target target = evaluate::read_target(
      Table({outcome}), {.target = outcome.name(), .task = task_of(outcome, settings), .positive = settings.positive},
      superseded, "outcome");
  if (settings.positive.empty()) notes.push_back(choose_wanted(target));
  return target;
}

}  // namespace assay::uplift
