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
enum class JoinedRows { All, Matched, Unmatched };

/// The other table's rows that match each left row, as chains in the other table's order.
struct Matches {
  Rows first;  ///< by left row
  Rows next;   ///< by row of the other table
  std::size_t matched = 0;
  std::size_t multiplied = 0;
  std::size_t joined_rows = 0;
};

/// A key of this table, and the other's that it must equal.
struct KeyPair {
  Column left;
  Column right;
};

/// This table's keys, and under them the other's.
Column both_keys(KeyPair pair, bool ignore_case, const Progress& progress) {
  align_clocks(pair.left, pair.right);
  Column both = stacked(std::array{pair.left, pair.right}, progress);
  if (!ignore_case || !both.is_category()) return both;
  Names folded(both.levels().size());
  std::ranges::transform(both.levels(), folded.begin(), case_folded);
  return recoded({}, both.codes(), folded);
}

Matches match_keys(std::span<const KeyPair> keys, bool ignore_case, const Progress& progress) {
  std::vector<Column> stacks;
  for (const KeyPair& pair : keys) stacks.push_back(both_keys(pair, ignore_case, progress));
  const Groups groups = group_rows(stacks, progress);
  const auto& [left, right] = keys.front();
  Matches matches{.first = Rows(left.size()), .next = Rows(right.size(), no_row)};
  Rows head(groups.count(), no_row);
  Rows sizes(groups.count());
  for (auto row = static_cast<Row>(right.size()); row-- > 0;) {
    if (std::ranges::any_of(keys, [&](const KeyPair& pair) { return pair.right.is_blank_at(row); })) continue;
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

/// A left row without a match is paired with no row, if it is kept.
Pairs pairs_of(const Matches& matches, bool takes_every_match, bool keeps_unmatched) {
  Pairs pairs;
  for (Row row = 0; row < matches.first.size(); ++row) {
    Row partner = matches.first[row];
    if (partner == no_row && !keeps_unmatched) continue;
    do {
      pairs.left.push_back(row);
      pairs.right.push_back(partner);
      if (partner != no_row) partner = matches.next[partner];
    } while (takes_every_match && partner != no_row);
  }
  return pairs;
}

/// The amounts of `table` that are on several rows once its rows are taken in this way.
Names repeated_amounts(const Table& table, const Rows& taken, const Names& keys) {
  std::vector<bool> is_taken(table.rows());
  const auto is_repeat = [&](Row row) {
    if (row == no_row) return false;
    const bool was_taken = is_taken[row];
    is_taken[row] = true;
    return was_taken;
  };
  if (std::ranges::none_of(taken, is_repeat)) return {};
  Names amounts;
  for (const Column& column : table.columns()) {
    const Names words = words_of(column.name());
    const bool is_id = contains(keys, column.name()) || (!words.empty() && words.back() == "id");
    if (column.type() == ColumnType::Number && !is_id) amounts.push_back(column.name());
  }
  return amounts;
}

Names match_notes(const Matches& matches, const Column& left, Several several, JoinedRows kept) {
  const std::size_t rows = left.size();
  Names notes{fmt::format("Matched {} of {}.", in_words(static_cast<double>(matches.matched)), counted(rows, "row"))};
  for (Row row = 0; row < rows; ++row) {
    if (matches.first[row] != no_row || left.is_blank_at(row)) continue;
    notes.push_back(fmt::format("The rest, such as {}, are {}.", in_quotes(left.text(row)),
                                kept == JoinedRows::All ? "kept with blanks" : "left out"));
    break;
  }
  if (matches.multiplied > 0) {
    const std::size_t made = matches.joined_rows - (kept == JoinedRows::All ? 0 : rows - matches.matched);
    notes.push_back(
        fmt::format("{} had several matches, {}.", counted(matches.multiplied, "row"),
                    several == Several::All ? "making " + counted(made, "row") + " in all" : "and took the first"));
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
  std::string second_key;
  std::string other_second_key;
  std::string third_key;
  std::string other_third_key;
  Names other_columns;
  JoinedRows kept = JoinedRows::All;
  bool ignore_case = false;
  Several several = Several::Ask;

  Names keys() const {
    Names names = {key, second_key, third_key};
    std::erase(names, "");
    return names;
  }

  std::string describe(const std::string& other) const {
    if (kept == JoinedRows::Unmatched)
      return fmt::format("Keep rows whose {} is not in {}", quoted_list(keys()), other);
    return fmt::format("Join {} on {}{}", other, quoted_list(keys()),
                       kept == JoinedRows::All ? "" : ", keeping matches only");
  }

  std::vector<KeyPair> key_pairs(const StepInput& input) const {
    std::vector<KeyPair> pairs;
    const auto add = [&](const std::string& own, const std::string& other, const std::string& setting) {
      if (own.empty() && other.empty()) return;
      if (own.empty() || other.empty())
        refuse_setting(own.empty() ? setting : "other-" + setting, "Choose this key in both tables.");
      pairs.push_back(
          {input.table.column(own, setting), input.step.others.front().source.table.column(other, "other-" + setting)});
    };
    add(key, other_key, "key");
    add(second_key, other_second_key, "key-2");
    add(third_key, other_third_key, "key-3");
    return pairs;
  }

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
    for (const std::string& name : {other_key, other_second_key, other_third_key}) std::erase(all, name);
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
    const std::vector<KeyPair> on = key_pairs(input);
    const Matches matches = match_keys(on, ignore_case, input.progress);
    if (kept == JoinedRows::Unmatched) {
      return with_rows(input.table,
                       all_rows_where(matches.first.size(), [&](Row row) { return matches.first[row] == no_row; }),
                       keys());
    }
    check_growth(matches);

    Pairs pairs = pairs_of(matches, several == Several::All, kept == JoinedRows::All);
    const bool has_same_rows =
        pairs.left.size() == input.table.rows() && (several != Several::All || matches.multiplied == 0);
    StepOutcome outcome{.table = has_same_rows ? input.table : input.table.take(pairs.left),
                        .notes = match_notes(matches, on.front().left, several, kept)};
    const Names wanted = wanted_from(input.step.others.front().source.table);
    const Table columns = brought(wanted, input);
    Names repeated = repeated_amounts(input.table, pairs.left, keys());
    append(repeated, repeated_amounts(columns, pairs.right, {}));
    if (!repeated.empty() && !input.scoring) {
      outcome.notes.push_back(
          fmt::format("A sum of {} would now count some values more than once, for they are repeated on several rows.",
                      quoted_list(repeated)));
    }
    if (several == Several::All || kept == JoinedRows::Matched) {
      outcome.row_effect = RowEffect::Repeats;
      outcome.row_keys = keys();
      outcome.origins = std::move(pairs.left);
    }
    const Table added = columns.take(pairs.right);
    append(outcome.notes, renaming_notes(wanted, added.names()));
    for (const Column& column : added.columns()) {
      outcome.table = outcome.table.with(column);
      outcome.made_from[column.name()] = keys();
    }
    outcome.learned["names"] = added.names();
    return outcome;
  }
};

Field further_key_field(const std::string& key, const std::string& place, bool is_other) {
  return {.key = is_other ? "other-" + key : key,
          .label = fmt::format("{} key in {} table", place, is_other ? "the other" : "this"),
          .help = "Rows match only where every key does, such as both the store and the day.",
          .kind = is_other ? FieldKind::Choice : FieldKind::Column,
          .unset = "none",
          .advanced = true};
}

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
      .add(&Join::kept, {.key = "rows",
                         .label = "Rows to keep",
                         .help = "A left, an inner or an anti join. The last adds no columns.",
                         .kind = FieldKind::Choice,
                         .choices = {{"all", "All of this table's", JoinedRows::All},
                                     {"matched", "Only those with a match", JoinedRows::Matched},
                                     {"unmatched", "Only those without a match", JoinedRows::Unmatched}}})
      .add(&Join::other_columns, {.key = "other-columns",
                                  .label = "Columns to add",
                                  .help = "With none chosen, every column but the key is added.",
                                  .kind = FieldKind::Choices,
                                  .unset = "all",
                                  .shown_when = Condition{"rows", {"all", "matched"}}})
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
                                .kind = FieldKind::Flag})
      .add(&Join::second_key, further_key_field("key-2", "Second", false))
      .add(&Join::other_second_key, further_key_field("key-2", "Second", true))
      .add(&Join::third_key, further_key_field("key-3", "Third", false))
      .add(&Join::other_third_key, further_key_field("key-3", "Third", true));
  return bind_kind(
      {.key = "join",
       .title = "Join a table",
       .help = "Looks up each row in another table and adds its columns. For more than one key, open Advanced.",
       .others = OtherTables::One,
       .learned_keys = {"names"}},
      schema);
}

}  // namespace assay::steps
