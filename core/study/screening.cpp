#include "core/study/screening.h"

#include <algorithm>
#include <set>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/study/identifiers.h"
#include "core/study/leaks.h"

namespace assay::study {
namespace {

std::string reason_in_words(Exclusion reason) {
  switch (reason) {
    case Exclusion::Constant:
      return "the same in every row";
    case Exclusion::FreeText:
      return "free text";
    case Exclusion::Identifier:
      return "an identifier, different in every row";
    case Exclusion::Counter:
      return "an identifier that counts the rows";
    case Exclusion::Leak:
      return "a leak, which restates the target and is unlikely to be known beforehand";
    case Exclusion::SharedOrigin:
      return "a leak, for it and the target were worked out from the same column";
    default:
      return "an id whose values repeat";
  }
}

void note_left_out(const Screening& screening, Names& notes) {
  constexpr std::size_t most_named = 12;
  for (const Exclusion reason : {Exclusion::Leak, Exclusion::SharedOrigin, Exclusion::UnitId, Exclusion::Identifier,
                                 Exclusion::Counter, Exclusion::FreeText, Exclusion::Constant}) {
    Names names;
    for (const LeftOut& column : screening.left_out) {
      if (column.reason == reason) names.push_back(column.name);
    }
    if (names.empty()) continue;
    notes.push_back(fmt::format("{} {} {}. To use {}, add it to “{}”.", quoted_list(names, most_named),
                                names.size() == 1 ? "was left out: it is" : "were left out: each is",
                                reason_in_words(reason), names.size() == 1 ? "it" : "one", include_field().label));
  }
}

[[noreturn]] void refuse_no_features(const Screening& screening, const Settings& settings) {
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

void admit_leaks(Screening& screening, const Settings& settings, Names& notes) {
  std::erase_if(screening.left_out, [&](const LeftOut& column) {
    if (gives_the_answer_away(column.reason)) screening.features.push_back(column.name);
    return gives_the_answer_away(column.reason);
  });
  if (screening.features.empty()) refuse_no_features(screening, settings);
  notes.push_back(fmt::format("The target is restated by {}, but there is nothing else to learn from.",
                              quoted_list(screening.features)));
}

}  // namespace

std::vector<std::optional<Exclusion>> exclusions_of(std::span<const Column> columns, const Table& table,
                                                    const evaluate::Target* target, const Progress& progress) {
  const Rows every_row = target ? Rows() : all_rows(table.rows());
  const Names target_origins = target ? table.column(target->name).origins() : Names();
  const std::optional<LeakTest> leaks = target ? std::optional(LeakTest(*target)) : std::nullopt;
  const auto exclusion_of = [&](const Column& column) -> std::optional<Exclusion> {
    if (is_constant(column, target ? target->rows : every_row)) return Exclusion::Constant;
    const Names origins = column.origins();
    if (std::ranges::find_first_of(origins, target_origins) != origins.end()) return Exclusion::SharedOrigin;
    if (is_repeating_person_id(column)) return Exclusion::UnitId;
    if (is_free_text(column)) return Exclusion::FreeText;
    if (is_counter(column)) return Exclusion::Counter;
    if (is_identifier(column)) return Exclusion::Identifier;
    if (leaks && leaks->is_leak(column)) return Exclusion::Leak;
    return std::nullopt;
  };
  std::vector<std::optional<Exclusion>> exclusions(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    exclusions[i] = exclusion_of(columns[i]);
  });
  return exclusions;
}

Screening screen(std::span<const Column> columns, std::span<const std::optional<Exclusion>> exclusions,
                 const Settings& settings, Names& notes) {
  const std::set<std::string> ignored(settings.ignore.begin(), settings.ignore.end());
  const std::set<std::string> included(settings.include.begin(), settings.include.end());
  Screening screening;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string& name = columns[i].name();
    if (ignored.contains(name)) continue;
    if (exclusions[i] && !included.contains(name)) {
      screening.left_out.push_back({name, *exclusions[i]});
    } else {
      screening.features.push_back(name);
    }
  }
  if (screening.features.empty() && settings.needs_features) admit_leaks(screening, settings, notes);
  note_left_out(screening, notes);
  return screening;
}

Action include_action(const LeftOut& column, Names included) {
  included.push_back(column.name);
  return {.label = fmt::format("Use {} anyway", in_quotes(column.name)),
          .help = fmt::format("It was left out because it is {}.", reason_in_words(column.reason)),
          .kind = ActionKind::Rerun,
          .changes = {{"include", std::move(included)}}};
}

std::vector<Action> include_actions(const Screening& screening, const Names& included) {
  constexpr std::size_t most_buttons = 3;
  std::vector<Action> actions;
  for (const LeftOut& column : screening.left_out) {
    if (column.reason == Exclusion::Constant || actions.size() == most_buttons) continue;
    actions.push_back(include_action(column, included));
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

}  // namespace assay::study
