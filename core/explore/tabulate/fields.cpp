#include "core/explore/tabulate/fields.h"

namespace assay::explore {

Field statistic_field() {
  return {.key = "statistic",
          .label = "Show",
          .help = "What is worked out for each group of rows.",
          .kind = FieldKind::Choice,
          .choices = statistic_choices()};
}

Field level_field() {
  return {.key = "level",
          .label = "That value",
          .help = "The value whose share of each group is shown, such as Yes.",
          .unset = "automatic"};
}

Field grain_field() {
  return {.key = "grain",
          .label = "Dates by",
          .help = "The period that dates are grouped into. Weeks start on Monday.",
          .kind = FieldKind::Choice,
          .choices = {{"automatic", "Automatic", Grain::Automatic},
                      {"hour", "Hour", Grain::Hour},
                      {"day", "Day", Grain::Day},
                      {"week", "Week", Grain::Week},
                      {"month", "Month", Grain::Month},
                      {"quarter", "Quarter", Grain::Quarter},
                      {"year", "Year", Grain::Year}}};
}

Field sorting_field() {
  return {.key = "sort",
          .label = "Sort",
          .help = "Automatic keeps an order that means something, and otherwise puts the largest first.",
          .kind = FieldKind::Choice,
          .choices = {{"automatic", "Automatic", Sorting::Automatic},
                      {"own", "Own order, or A to Z", Sorting::OwnOrder},
                      {"largest", "Largest first", Sorting::LargestFirst},
                      {"smallest", "Smallest first", Sorting::SmallestFirst}}};
}

Field numbers_export() {
  return {.key = "numbers", .label = "Numbers", .help = "A row for each group, with its figure in full precision."};
}

Action numbers_action() {
  return {"Numbers as a table…", numbers_export().help, ActionKind::Export, numbers_export().key};
}

Field field_named(const std::vector<Field>& fields, std::string_view key) {
  return item_with(fields, key, &Field::key);
}

std::vector<Field> aggregate_options(const Table& table, const Aggregate& aggregate,
                                     const std::vector<Statistic>& offered) {
  std::vector<Field> options;
  if (offered.size() > 1) {
    Field& statistic = options.emplace_back(statistic_field());
    std::erase_if(statistic.choices,
                  [&](const Choice& choice) { return !contains(offered, enumerator_of<Statistic>(choice)); });
    statistic.initial = choice_for(statistic_choices(), aggregate.statistic).key;
  }
  if (aggregate.statistic != Statistic::Rate) return options;
  constexpr std::size_t most_offered = 1'000;
  const Column& column = table.column(aggregate.column);
  const auto levels = std::span(column.levels()).first(std::min(column.levels().size(), most_offered));
  Field& level = options.emplace_back(level_field());
  level.kind = FieldKind::Choice;
  level.choices = choices_of(column.is_category() ? Names(levels.begin(), levels.end()) : Names{"0", "1"});
  if (!aggregate.level.empty() && !contains(level.choices, aggregate.level, &Choice::key))
    level.choices.push_back({aggregate.level, aggregate.level});
  std::ranges::sort(level.choices, {}, &Choice::key);
  level.initial = aggregate.level;
  return options;
}

}  // namespace assay::explore
