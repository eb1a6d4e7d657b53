#include "core/evaluate/screening.h"

#include <algorithm>
#include <set>

#include "core/base/refusal.h"
#include "core/evaluate/suspects.h"

namespace assay::evaluate {
namespace {

std::string reason_in_words(Exclusion reason) {
  switch (reason) {
    case Exclusion::Constant:
      return "the same in every row";
    case Exclusion::FreeText:
      return "free text";
    case Exclusion::Identifier:
      return "an identifier, different in every row";
    case Exclusion::Leak:
      return "a leak, which restates the target and is unlikely to be known beforehand";
    default:
      return "a person's id whose values repeat";
  }
}

Names names_left_out(const Screening& screening, Exclusion reason) {
  Names names;
  for (const LeftOut& column : screening.left_out) {
    if (column.reason == reason) names.push_back(column.name);
  }
  return names;
}

void note_left_out(const Screening& screening, Names& notes) {
  constexpr std::size_t most_named = 12;
  for (const Exclusion reason :
       {Exclusion::Leak, Exclusion::PersonId, Exclusion::Identifier, Exclusion::FreeText, Exclusion::Constant}) {
    const Names names = names_left_out(screening, reason);
    if (names.empty()) continue;
    notes.push_back(fmt::format("{} {} {}. To use {}, add it to “{}”.", quoted_list(names, most_named),
                                names.size() == 1 ? "was left out: it is" : "were left out: each is",
                                reason_in_words(reason), names.size() == 1 ? "it" : "one", include_field().label));
  }
}

[[noreturn]] void refuse_no_features(const Screening& screening, const FeatureSettings& settings) {
  std::string message = "No column is left to learn from.";
  for (const LeftOut& column :
       std::span(screening.left_out).first(std::min<std::size_t>(4, screening.left_out.size()))) {
    message += fmt::format(" {} is {}.", in_quotes(column.name), reason_in_words(column.reason));
  }
  std::vector<Remedy> remedies;
  for (const Action& action : include_actions(screening, settings.include)) {
    remedies.push_back({action.label, action.changes});
  }
  throw Refusal(message, settings.ignore.empty() ? "" : "ignore", std::move(remedies));
}

}  // namespace

Field ignore_field() {
  return {.key = "ignore",
          .label = "Leave out",
          .help = "Columns that the model must not use, such as anything known only after the outcome.",
          .kind = FieldKind::Columns,
          .unset = "none"};
}

Field include_field() {
  return {.key = "include",
          .label = "Always use",
          .help = "Columns to use even though they look like identifiers, free text or leaks.",
          .kind = FieldKind::Columns,
          .unset = "none",
          .advanced = true};
}

Field fold_by_field() {
  return {.key = "fold-by",
          .label = "Keep together",
          .help =
              "Rows that share a value of this column, such as one customer's, are never split between training and "
              "testing. A person's id whose values repeat is used automatically.",
          .kind = FieldKind::Column,
          .unset = "automatic",
          .advanced = true};
}

Screening screen_features(const Table& table, const FeatureSettings& settings, const Target* target, const Names& roles,
                          Names& notes, const Progress& progress) {
  if (target && settings.fold_by == target->name) {
    refuse_setting("fold-by",
                   "Rows cannot be kept together by the target, for no model would see the values it is tested on.");
  }
  const std::set<std::string> ignored(settings.ignore.begin(), settings.ignore.end());
  const std::set<std::string> included(settings.include.begin(), settings.include.end());
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    const std::string& name = column.name();
    const bool has_role = (target && name == target->name) || contains(roles, name) ||
                          (!settings.fold_by.empty() && name == settings.fold_by && !included.contains(name));
    if (!has_role) columns.push_back(column);
  }
  const std::vector<std::optional<Exclusion>> exclusions = exclusions_of(columns, target, progress);

  Screening screening{.fold_by = settings.fold_by};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string& name = columns[i].name();
    // An id that the user left out of the features still says which rows belong together.
    if (exclusions[i] == Exclusion::PersonId && screening.fold_by.empty() && !included.contains(name)) {
      screening.fold_by = name;
    }
    if (ignored.contains(name)) continue;
    if (exclusions[i] && !included.contains(name)) {
      screening.left_out.push_back({name, *exclusions[i]});
    } else {
      screening.features.push_back(name);
    }
  }
  if (screening.features.empty()) {
    screening.features = names_left_out(screening, Exclusion::Leak);
    if (screening.features.empty()) refuse_no_features(screening, settings);
    std::erase_if(screening.left_out, [](const LeftOut& column) { return column.reason == Exclusion::Leak; });
    notes.push_back(fmt::format("The target is restated by {}, but there is nothing else to learn from.",
                                quoted_list(screening.features)));
  }
  note_left_out(screening, notes);
  if (screening.fold_by != settings.fold_by) notes.push_back(grouping_note(screening.fold_by));
  return screening;
}

std::string grouping_note(const std::string& column) {
  return fmt::format("Rows that share a value of {} were kept on one side of every split.", in_quotes(column));
}

std::vector<Action> include_actions(const Screening& screening, const Names& included) {
  constexpr std::size_t most_buttons = 3;
  std::vector<Action> actions;
  for (const LeftOut& column : screening.left_out) {
    if (column.reason == Exclusion::Constant || actions.size() == most_buttons) continue;
    Names names = included;
    names.push_back(column.name);
    actions.push_back({.label = fmt::format("Use {} anyway", in_quotes(column.name)),
                       .help = fmt::format("It was left out because it is {}.", reason_in_words(column.reason)),
                       .kind = ActionKind::Rerun,
                       .changes = {{"include", std::move(names)}}});
  }
  return actions;
}

Listing left_out_listing(const Screening& screening) {
  Listing listing{
      .title = "Columns left out",
      .how_to_read = fmt::format("The model did not see these. To use one, add it to “{}”.", include_field().label),
      .headings = {{"Column"}, {"It is"}}};
  for (const LeftOut& column : screening.left_out)
    listing.rows.push_back({column.name, reason_in_words(column.reason)});
  return listing;
}

}  // namespace assay::evaluate
