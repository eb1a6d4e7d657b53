#include "core/explore/overview/problems.h"

#include <fmt/format.h>

#include <bit>

#include "core/base/random.h"
#include "core/explore/column_axis.h"
#include "core/explore/column_use.h"
#include "core/explore/distinct.h"
#include "core/explore/sample.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

double cell_number(const Column& column, std::size_t row) {
  if (column.is_blank_at(row)) return blank;
  return column.is_category() ? column.codes()[row] : column.numbers()[row];
}

std::string rows_and_share(std::size_t rows, std::size_t all) {
  return fmt::format("{} ({})", counted(rows, "row"),
                     in_words(static_cast<double>(rows) / static_cast<double>(all), NumberStyle::Percent));
}

Action step_action(std::string label, std::string help, std::string kind, Values settings) {
  return {std::move(label), std::move(help), ActionKind::AddStep, std::move(kind), std::move(settings)};
}

Action removal_of(const Names& columns) {
  return step_action(columns.size() == 1 ? "Remove the column" : "Remove the columns",
                     "Adds a step that leaves " + quoted_list(columns) + " out of the table.", "remove",
                     {{"columns", columns}});
}

/// By a hash of 62 bits, which is also a finite number.
std::size_t count_copies(const Table& table) {
  const std::vector<double> hashes = for_every_row<double>(table.rows(), [&](std::size_t row) {
    std::uint64_t hash = 0;
    for (const Column& column : table.columns())
      hash = Random(hash ^ std::bit_cast<std::uint64_t>(cell_number(column, row)))();
    return std::bit_cast<double>(hash >> 2);
  });
  return table.rows() - count_distinct(hashes, 0, 2);
}

/// Where the columns have few values between them, rows agree without being copies.
std::vector<Problem> copies_problem(const Table& table, const std::vector<ColumnProfile>& profiles) {
  if (contains(profiles, table.rows(), &ColumnProfile::distinct)) return {};
  const auto rows = static_cast<double>(table.rows());
  double by_chance = rows * (rows - 1) / 2;
  for (const ColumnProfile& profile : profiles)
    by_chance /= static_cast<double>(std::max<std::size_t>(profile.distinct, 1));
  if (3 * by_chance > rows) return {};
  const std::size_t copies = count_copies(table);
  if (static_cast<double>(copies) <= 3 * by_chance) return {};
  return {{ProblemKind::Copies,
           {},
           fmt::format("{} {} an earlier row in every column.", rows_and_share(copies, table.rows()),
                       copies == 1 ? "repeats" : "repeat"),
           {step_action("Remove the copies", "Adds a step that keeps the first of each.", "distinct", {})}}};
}

Problem blanks_problem(const Column& column, std::size_t blanks) {
  Problem problem{ProblemKind::Blanks, column.name(),
                  fmt::format("{} is blank in {}.", in_quotes(column.name()), rows_and_share(blanks, column.size()))};
  const bool is_mostly_blank = 2 * blanks > column.size();
  const bool is_label = column.is_category() || use_of(column) == ColumnUse::Identifier;
  // A label that is guessed would be a made-up fact.
  const Values filling = is_label ? Values{{"with", "value"}, {"value", column.is_category() ? "Unknown" : "0"}}
                                  : Values{{"with", "median"}};
  problem.mends = {step_action("Fill the blanks", "Adds a step that puts a value in each blank.", "fill",
                               changed(filling, {{"column", column.name()}})),
                   is_mostly_blank
                       ? removal_of({column.name()})
                       : step_action("Drop those rows", "Adds a step that keeps the rows that have a value.", "filter",
                                     {{"column", column.name()}, {"comparison", "not-blank"}})};
  return problem;
}

std::string name_in_expression(const std::string& name) {
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::vector<Problem> extremes_problem(const Column& column, const ColumnProfile& profile) {
  if (!is_continuous(use_of(column))) return {};
  const auto [low, high] = bulk_of(column, {profile.min, profile.max});
  if (low == profile.min && high == profile.max) return {};
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(column.numbers(), [from = low, to = high](double at) { return at < from || at > to; }));
  const NumberStyle style = style_of(column);
  const auto literal = [&](double end) {
    return style == NumberStyle::Date ? "'" + iso_time(end) + "'" : fmt::format("{}", end);
  };
  const std::string name = name_in_expression(column.name());
  Names tests;
  if (low > profile.min) tests.push_back(name + " >= " + literal(low));
  if (high < profile.max) tests.push_back(name + " <= " + literal(high));
  const std::string kept = (profile.missing > 0 ? "isblank(" + name + ") OR " : "") + joined(tests, " AND ");
  return {{ProblemKind::Extremes,
           column.name(),
           fmt::format("{} has {}, out to {}; the rest run from {} to {}.", in_quotes(column.name()),
                       counted(count, "extreme value"),
                       in_words(profile.max - high > low - profile.min ? profile.max : profile.min, style),
                       in_words(low, style), in_words(high, style)),
           {step_action("Drop the extremes", "Adds a step that leaves those rows out. Do so only if they are errors.",
                        "where", {{"expression", kept}})}}};
}

/// A row that has the value of more than 99% of those with one, if there is such a value.
std::optional<Row> dominant_row(const Column& column, std::size_t present) {
  Rows sample = sample_of(column.size(), 1'000);
  std::erase_if(sample, [&](Row row) { return column.is_blank_at(row); });
  if (sample.empty()) return std::nullopt;
  std::ranges::sort(sample, {}, [&](Row row) { return cell_number(column, row); });
  const Row middle = sample[sample.size() / 2];
  const double value = cell_number(column, middle);
  if (cell_number(column, sample[sample.size() / 4]) != value) return std::nullopt;
  std::size_t others = present;
  for (std::size_t row = 0; row < column.size(); ++row)
    others -= static_cast<std::size_t>(cell_number(column, row) == value);
  return 100 * others < present ? std::optional(middle) : std::nullopt;
}

std::vector<Problem> column_problems(const Column& column, const ColumnProfile& profile) {
  const auto removable = [&](ProblemKind kind, const std::string& what) {
    return Problem{kind, column.name(), in_quotes(column.name()) + what, {removal_of({column.name()})}};
  };
  if (profile.distinct == 0) return {removable(ProblemKind::Constant, " is blank in every row.")};
  if (profile.distinct == 1 && profile.missing == 0)
    return {removable(ProblemKind::Constant, " is the same in every row.")};
  if (profile.missing == 0 && names_rows(column, profile)) {
    return {removable(ProblemKind::Identifier, " differs in every row, like an identifier, so it explains nothing.")};
  }
  std::vector<Problem> problems = extremes_problem(column, profile);
  if (profile.missing > 0) problems.push_back(blanks_problem(column, profile.missing));
  if (const auto row = dominant_row(column, column.size() - profile.missing); row && profile.distinct > 1) {
    problems.push_back(removable(ProblemKind::NearlyConstant,
                                 fmt::format(" is {} in over 99% of its rows.", in_quotes(column.text(*row)))));
  }
  return problems;
}

Premise line_for_several(ProblemKind kind, const Names& columns) {
  const std::string names = quoted_list(columns, 4);
  switch (kind) {
    case ProblemKind::Blanks:
      return {names + " have blanks. The buttons under their plots mend them."};
    case ProblemKind::Extremes:
      return {names + " have a few extreme values. The buttons under their plots drop them."};
    case ProblemKind::Identifier:
      return {names + " differ in every row, like identifiers, so they explain nothing.", {removal_of(columns)}};
    case ProblemKind::NearlyConstant:
      return {names + " each have one value in over 99% of their rows.", {removal_of(columns)}};
    default:
      return {names + " are the same in every row.", {removal_of(columns)}};
  }
}

}  // namespace

std::vector<Problem> problems_of(const Table& table, const std::vector<ColumnProfile>& profiles,
                                 const Progress& progress) {
  if (table.rows() < 2) return {};
  std::vector<std::vector<Problem>> by_column(profiles.size());
  parallel_for(profiles.size(), [&](std::size_t i) {
    progress.check();
    by_column[i] = column_problems(table.columns()[i], profiles[i]);
  });
  std::vector<Problem> problems = copies_problem(table, profiles);
  for (const std::vector<Problem>& own : by_column) append(problems, own);
  std::ranges::stable_sort(problems, {}, &Problem::kind);
  return problems;
}

std::vector<Premise> problem_lines(const std::vector<Problem>& problems) {
  std::vector<Premise> lines;
  for (auto first = problems.begin(); first != problems.end();) {
    const auto end = std::ranges::upper_bound(problems, first->kind, {}, &Problem::kind);
    Names columns;
    std::ranges::transform(first, end, std::back_inserter(columns), &Problem::column);
    lines.push_back(columns.size() == 1 ? Premise{first->text, first->mends} : line_for_several(first->kind, columns));
    first = end;
  }
  return lines;
}

}  // namespace assay::explore
