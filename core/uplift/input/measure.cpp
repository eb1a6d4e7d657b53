#include "core/uplift/input/measure.h"

#include <algorithm>
#include <iterator>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/study/extremes.h"
#include "core/uplift/input/direction.h"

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

void turn_round(evaluate::Target& target) {
  std::ranges::reverse(target.classes);
  const double top = target.classes.empty() ? 0 : 1;
  for (double& value : target.values) value = top - value;
}

std::string direction_note(const evaluate::Target& target, bool wants_less) {
  const std::string name = in_quotes(target.name);
  if (target.classes.empty()) {
    return fmt::format("{} was taken as an amount, of which {} is wanted.", name, wants_less ? "less" : "more");
  }
  return fmt::format("{} was taken as the wanted value of {}{}.", in_quotes(target.classes.back()), name,
                     wants_less ? fmt::format(", because {} reads as a loss", in_quotes(target.classes.front())) : "");
}

}  // namespace

void ask_about_blanks(const Column& outcome, std::size_t blanks) {
  throw Refusal(fmt::format("{} is blank in {}. Does a blank mean zero (nothing happened), or is the outcome unknown? "
                            "Setting aside rows that are really zeros can reverse the effect.",
                            in_quotes(outcome.name()), counted(blanks, "row")),
                "blank-outcome",
                {{"Blank means zero", {{"blank-outcome", std::string("zero")}}},
                 {"Blank means unknown", {{"blank-outcome", std::string("unknown")}}}});
}

Measure read_measure(const Table& table, const Settings& settings, std::span<const ArmIndex> arms, Names& notes) {
  const Column outcome = outcome_in_arms(table.column(settings.outcome), arms);
  if (std::ranges::any_of(outcome.numbers(), [](double number) { return std::abs(number) > largest_outcome; })) {
    refuse_setting("outcome", "{} has numbers beyond {}, which are too large to model. Divide it first.",
                   in_quotes(outcome.name()), largest_outcome);
  }
  Names superseded;
  evaluate::Target target = evaluate::read_target(
      Table({outcome}), {.target = outcome.name(), .task = task_of(outcome, settings), .positive = settings.positive},
      superseded, "outcome");
  const bool is_guessed = settings.want == Want::Auto && settings.positive.empty();
  const bool wants_less = is_guessed ? looks_like_a_loss(target) : settings.want == Want::Less;
  if (wants_less) turn_round(target);
  if (is_guessed) notes.push_back(direction_note(target, wants_less));
  return {std::move(target), wants_less};
}

void cap_extremes(Measure& measure, bool keep, study::Description& description) {
  evaluate::Target& target = measure.target;
  if (!target.classes.empty()) return;
  description.keeps_extremes = keep;
  // The noise of one order three times the next can hide the effect on all others. Among few, such a gap is common.
  description.extremes = study::find_extremes(target.values, target.rows, /*least_gap=*/3);
  if (description.extremes.empty())
    description.extremes = study::find_extremes(target.values, target.rows, /*least_gap=*/8, /*fewest_others=*/10);
  if (description.extremes.empty()) return;
  Rows extremes = description.extremes;
  std::ranges::sort(extremes);
  Rows others;
  std::ranges::set_difference(target.rows, extremes, std::back_inserter(others));
  const auto [lowest, highest] = std::ranges::minmax(others, {}, [&](Row row) { return target.values[row]; });
  for (const Row row : description.extremes) {
    double& value = target.values[row];
    description.extreme_values.push_back(measure.wants_less ? -value : value);
    if (!keep) value = std::clamp(value, target.values[lowest], target.values[highest]);
  }
}

}  // namespace assay::uplift
