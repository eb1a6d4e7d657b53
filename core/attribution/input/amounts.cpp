#include "core/attribution/input/amounts.h"

#include <algorithm>

#include "core/analysis/yes_no.h"
#include "core/attribution/input/words.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// Sums of such numbers, and their squares, stay finite and keep whole counts exact.
constexpr double largest_amount = 1e15;

Names levels_that(const Column& column, bool (*mean)(std::string_view)) {
  Names found;
  std::ranges::copy_if(column.levels(), std::back_inserter(found), mean);
  return found;
}

}  // namespace

void ask_for_event(const Column& column, const std::string& problem) {
  constexpr std::size_t most_offered = 8;
  std::vector<Remedy> remedies;
  for (const std::string& level : column.levels()) {
    if (remedies.size() == most_offered) break;
    remedies.push_back({fmt::format("{} is the conversion", in_quotes(level)), {{"conversion-event", Names{level}}}});
  }
  throw Refusal(fmt::format("{} Its values are {}.", problem, quoted_list(column.levels(), most_offered)),
                "conversion-event", std::move(remedies));
}

Amounts Amounts::of_numbers(const Table& table, const std::string& name, const std::string& setting,
                            Negatives negatives) {
  if (name.empty()) return {};
  const Column& column = table.column(name, setting);
  if (column.type() == ColumnType::DateTime) {
    refuse_setting(setting, "The column {} must hold numbers, but it holds dates.", in_quotes(name));
  }
  if (!column.levels().empty()) {
    refuse_setting(setting, "The column {} must hold numbers, but it holds text: {}.", in_quotes(name),
                   quoted_list(column.levels(), 3));
  }
  const auto numbers = column.numbers();
  const auto odd = std::ranges::find_if(numbers, [&](double number) {
    return std::abs(number) > largest_amount || (number < 0 && negatives == Negatives::Refused);
  });
  if (odd != numbers.end()) {
    std::vector<Remedy> remedies;
    if (setting == "value") remedies.push_back({"Credit conversions without their value", {{"value", std::string()}}});
    throw Refusal(fmt::format("The column {} holds {} on row {}, and {}. Correct or filter out such rows.",
                              in_quotes(name), in_words(*odd), odd - numbers.begin() + 1,
                              std::abs(*odd) > largest_amount ? "that is too large to add up"
                                                              : "a count of journeys cannot be negative"),
                  setting, std::move(remedies));
  }
  return of_values(column);
}

Amounts Amounts::of_values(const Column& column) {
  Amounts amounts;
  amounts.owner_ = column;
  amounts.numbers_ = column.numbers();
  return amounts;
}

Amounts Amounts::of_events(const Column& column, const Names& events) {
  const Column category = column.as_category();
  Amounts amounts;
  amounts.owner_ = category;
  amounts.codes_ = category.codes();
  amounts.is_event_.resize(category.levels().size());
  for (const std::string& event : events) {
    bool found = false;
    for (std::size_t i = 0; i < category.levels().size(); ++i) {
      if (is_same_event(category.levels()[i], event)) {
        amounts.is_event_[i] = found = true;
      }
    }
    if (!found) ask_for_event(category, fmt::format("No row of {} is {}.", in_quotes(column.name()), in_quotes(event)));
  }
  return amounts;
}

Names conversion_levels(const Column& column) {
  // Among many events or channels, “POS” or “T” is a name and no answer.
  Names yeses = levels_that(column, means_yes);
  const std::size_t answers = yeses.size() + levels_that(column, means_no).size();
  if (!yeses.empty() && 2 * answers >= column.levels().size()) return yeses;
  Names named = levels_that(column, means_conversion);
  if (named.empty()) named = levels_that(column, is_purchase_event);
  // “order” beside “purchase” may be two stages of one sale, so only spellings of one word will do.
  const auto is_same_word = [&](const std::string& name) { return words_of(name) == words_of(named.front()); };
  if (!named.empty() && std::ranges::all_of(named, is_same_word)) return named;
  const bool marks_some =
      column.levels().size() == 1 && !means_no(column.levels().front()) && contains(column.codes(), blank_code);
  return marks_some ? column.levels() : Names();
}

bool is_flag(const Column& column) {
  return column.type() == ColumnType::Number && std::ranges::all_of(column.numbers(), [](double number) {
           return number == 0 || number == 1 || is_blank(number);
         });
}

Amounts read_conversions(const Table& table, const std::string& name, const std::string& setting, const Names& events,
                         Negatives negatives, Names& notes) {
  const Column& column = table.column(name, setting);
  if (!events.empty()) return Amounts::of_events(column, events);
  if (!column.is_category()) return Amounts::of_numbers(table, name, setting, negatives);
  if (std::ranges::all_of(column.levels(), means_no)) return {};
  const Names guessed = conversion_levels(column);
  if (guessed.empty()) {
    if (setting != "converted") return Amounts::of_numbers(table, name, setting);
    ask_for_event(column, fmt::format("Which value of {} marks a conversion?", in_quotes(name)));
  }
  notes.push_back(fmt::format("A row converts where {} is {}.", in_quotes(name), quoted_list(guessed)));
  return Amounts::of_events(column, guessed);
}

}  // namespace assay::attribution
