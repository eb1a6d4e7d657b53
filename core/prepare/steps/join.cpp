#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/prepare/groups.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

constexpr std::size_t most_joined_rows = 50'000'000;

enum class Several { Ask, First, All };

/// The other table's rows that match each left row, as chains in the other table's order.
struct Matches {
  Rows first;  ///< by left row
  Rows next;   ///< by row of the other table
  std::size_t matched = 0;
  std::size_t multiplied = 0;
  std::size_t joined_rows = 0;
};

Matches match_keys(Column left, Column right, bool ignore_case, const Progress& progress) {
  align_clocks(left, right);
  Column both = stacked(std::array{left, right}, progress);
  if (ignore_case && both.is_category()) {
    Names folded(both.levels().size());
    std::ranges::transform(both.levels(), folded.begin(), case_folded);
    both = recoded({}, both.codes(), folded);
  }
  const Groups groups = group_rows({&both, 1}, progress);
  Matches matches{.first = Rows(left.size()), .next = Rows(right.size(), no_row)};
  Rows head(groups.count(), no_row);
  Rows sizes(groups.count());
  for (auto row = static_cast<Row>(right.size()); row-- > 0;) {
    if (right.is_blank_at(row)) continue;
    const Row group = groups.of_row[left.size() + row];
    matches.next[row] = std::exchange(head[group], row);
    ++sizes[group];
  }
  for (Row row = 0; row < left.size(); ++row) {
    const Row size = sizes[groups.of_row[row]];
    matches.first[row] = head[groups.of_row[row]];
    matches.matched += size > 0 ? 1 : 0;
    matches.multiplied += size > 1 ? 1 : 0;
    matches.joined_rows += std::max<Row>(size, 1);
  }
  return matches;
}

struct Pairs {
  Rows left;
  Rows right;
};

/// A left row without a match is paired with no row.
Pairs every_pair(const Matches& matches) {
  Pairs pairs;
  for (Row row = 0; row < matches.first.size(); ++row) {
    Row partner = matches.first[row];
    do {
      pairs.left.push_back(row);
      pairs.right.push_back(partner);
      if (partner != no_row) partner = matches.next[partner];
    } while (partner != no_row);
  }
  return pairs;
}

Names match_notes(const Matches& matches, const Column& left, Several several) {
  const std::size_t rows = left.size();
  Names notes{fmt::format("Matched {} of {}.", in_words(static_cast<double>(matches.matched)), counted(rows, "row"))};
  for (Row row = 0; row < rows; ++row) {
    if (matches.first[row] != no_row || left.is_blank_at(row)) continue;
    notes.push_back(fmt::format("The rest, such as {}, are kept with blanks.", in_quotes(left.text(row))));
    break;
  }
  if (matches.multiplied > 0) {
    notes.push_back(fmt::format(
        "{} had several matches, {}.", counted(matches.multiplied, "row"),
        several == Several::All ? "making " + counted(matches.joined_rows, "row") + " in all" : "and took the first"));
  }
  return notes;
}

Names renaming_notes(const Names& wanted, const Names& given) {
  Names numbered;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] != wanted[i]) numbered.push_back(given[i]);
  }
  if (numbered.empty()) return {};
  return {fmt::format("Names that were already taken are numbered: {}.", quoted_list(numbered))};
}

struct Join {
  std::string key;
  std::string other_key;
  Names other_columns;
  bool ignore_case = false;
  Several several = Several::Ask;

  std::string describe(const std::string& other) const { return fmt::format("Join {} on {}", other, in_quotes(key)); }

  void check_growth(const Matches& matches) const {
    if (matches.multiplied == 0 || several == Several::First) return;
    std::vector<Remedy> remedies{{"Use the first match", {{"several", std::string("first")}}}};
    const bool fits = matches.joined_rows <= most_joined_rows;
    if (several == Several::All && fits) return;
    if (fits) remedies.push_back({"Keep every match", {{"several", std::string("all")}}});
    throw Refusal(fmt::format("{} repeats in the other table, so {} would become {}{}.", in_quotes(other_key),
                              counted(matches.first.size(), "row"), counted(matches.joined_rows, "row"),
                              fits ? ", and totals would count some twice" : ", which is more than a join may make"),
                  "several", std::move(remedies));
  }

  Names wanted_from(const Table& other) const {
    if (!other_columns.empty()) return other_columns;
    Names all = other.names();
    std::erase(all, other_key);
    return all;
  }

  /// The columns to bring in, under names that the left table does not have.
  Table brought(const Names& wanted, const StepInput& input) const {
    const Source& other = input.step.others.front().source;
    // A file to score has fewer columns to clash with, so the names are those that were given first.
    const auto given = value_of<Names>(input.step.learned, "names");
    Names taken = input.table.names();
    std::vector<Column> columns;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      taken.push_back(input.scoring && i < given.size() ? given[i] : unused_name(wanted[i], taken));
      columns.push_back(other.table.column(wanted[i], "other-columns").renamed(taken.back()));
    }
    return Table(std::move(columns));
  }

  StepOutcome apply(const StepInput& input) const {
    const Column& left = input.table.column(key, "key");
    const Column& right = input.step.others.front().source.table.column(other_key, "other-key");
    const Matches matches = match_keys(left, right, ignore_case, input.progress);
    check_growth(matches);

    StepOutcome outcome{.table = input.table, .notes = match_notes(matches, left, several)};
    Rows partners = matches.first;
    if (several == Several::All) {
      Pairs pairs = every_pair(matches);
      outcome.origins = std::move(pairs.left);
      partners = std::move(pairs.right);
      if (matches.multiplied > 0) outcome.table = input.table.take(outcome.origins);
      outcome.row_effect = RowEffect::Repeats;
      outcome.row_keys = {key};
    }
    const Names wanted = wanted_from(input.step.others.front().source.table);
    const Table added = brought(wanted, input).take(partners);
    append(outcome.notes, renaming_notes(wanted, added.names()));
    for (const Column& column : added.columns()) {
      outcome.table = outcome.table.with(column);
      outcome.made_from[column.name()] = {key};
    }
    outcome.learned["names"] = added.names();
    return outcome;
  }
};

}  // namespace

StepKind join_kind() {
  Schema<Join> schema;
  schema
      .add(&Join::key, {.key = "key",
                        .label = "Key in this table",
                        .help = "Blank keys match nothing.",
                        .kind = FieldKind::Column,
                        .required = true})
      .add(&Join::other_key, {.key = "other-key",
                              .label = "Key in the other table",
                              .help = "The column that holds the same values.",
                              .kind = FieldKind::Choice,
                              .required = true})
      .add(&Join::other_columns, {.key = "other-columns",
                                  .label = "Columns to add",
                                  .help = "With none chosen, every column but the key is added.",
                                  .kind = FieldKind::Choices,
                                  .unset = "all"})
      .add(&Join::several, {.key = "several",
                            .label = "When several rows match",
                            .help = "Keeping every match repeats this table's rows.",
                            .kind = FieldKind::Choice,
                            .choices = {{"ask", "Ask", Several::Ask},
                                        {"first", "Use the first match", Several::First},
                                        {"all", "Keep every match", Several::All}}})
      .add(&Join::ignore_case, {.key = "ignore-case",
                                .label = "Ignore letter case",
                                .help = "Lets “uk” match “UK”.",
                                .kind = FieldKind::Flag});
  return bind_kind({.key = "join",
                    .title = "Join a table",
                    .help = "Looks up each row in another table and adds its columns. Every row here is kept.",
                    .others = OtherTables::One,
                    .learned_keys = {"names"}},
                   schema);
}

}  // namespace assay::steps
