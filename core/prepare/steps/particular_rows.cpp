#include <array>

#include "core/prepare/groups.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/row_keys.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class Picking { Keep, Exclude };

Field row_id_field() {
  return {.key = "id",
          .label = "Column of ids",
          .help = "The column that tells the rows apart. Without one, a row is known by all its cells.",
          .kind = FieldKind::Column,
          .unset = "none"};
}

Field row_contents_field() {
  return {.key = "contents",
          .label = "Rows are known by",
          .help = "Without ids: the columns whose cells were noted when the rows were picked.",
          .kind = FieldKind::Columns,
          .unset = "their ids",
          .advanced = true};
}

void require_row_keys(const RowKeys& keys) {
  if (keys.id.empty() && keys.contents.empty())
    refuse_setting("id", "Choose the column of ids, or pick the rows in the table itself.");
}

struct PickedRows {
  Picking picking = Picking::Exclude;
  std::string id;
  Names rows;
  Names contents;

  std::string describe() const {
    const char* verb = picking == Picking::Keep ? "Keep only" : "Exclude";
    if (id.empty()) return fmt::format("{} {}", verb, counted(rows.size(), "picked row"));
    return fmt::format("{} {} {}", verb, in_quotes(id), list_in_words(rows, 4));
  }

  StepOutcome apply(const StepInput& input) const {
    const RowKeys keys = {id, contents, rows};
    require_row_keys(keys);
    if (input.scoring && id.empty()) return {.table = input.table};  // those were rows of another table
    const FoundRows found = find_rows(input.table, keys);
    if (!input.scoring && found.missing > 0 && (id.empty() || (picking == Picking::Keep && found.rows.empty()))) {
      refuse("{} of the {} no longer in the table{}. Remove this step, and pick them again.",
             in_words(static_cast<double>(found.missing)), counted(rows.size(), "picked row is", "picked rows are"),
             id.empty() ? " as they were, and there are no ids to find them by" : "");
    }
    Rows kept = found.rows;
    if (picking == Picking::Exclude) {
      kept.clear();
      std::ranges::set_difference(all_rows(input.table.rows()), found.rows, std::back_inserter(kept));
    }
    StepOutcome outcome = with_rows(input.table, std::move(kept), id.empty() ? Names() : Names{id});
    if (found.missing > 0)
      outcome.notes.push_back(fmt::format("{} not in the table.", counted(found.missing, "id is", "ids are")));
    return outcome;
  }
};

struct Distinct {
  Names columns;
  bool keeps_last = false;

  std::string describe() const {
    if (columns.empty()) return "Remove copies";
    return fmt::format("Keep the {} row of each {}", keeps_last ? "last" : "first", quoted_list(columns));
  }

  StepOutcome apply(const StepInput& input) const {
    const Names compared = columns.empty() ? input.table.names() : columns;
    Groups groups = group_rows(columns_called(input.table, compared, "columns"), input.progress);
    Rows kept = std::move(groups.first_row);
    if (keeps_last) {
      for (Row row = 0; row < groups.of_row.size(); ++row) kept[groups.of_row[row]] = row;
      kept = all_rows_where(groups.of_row.size(), [&](Row row) { return kept[groups.of_row[row]] == row; });
    }
    return with_rows(input.table, std::move(kept), compared);
  }
};

Column one_cell_like(const Column& column, Row row, const std::string& text) {
  if (column.is_category() || text.empty()) return Column::of_texts({}, {text});
  if (column.type() == ColumnType::Number) return Column::of_numbers({}, {typed_number(text, column, "value")});
  Moment moment = typed_date(text, column, "value");
  if (!moment.offset)
    moment.offset = column.is_blank_at(row) ? offset_nearest(column, moment.clock) : moment_at(column, row).offset;
  return Column::of_times({}, {moment.instant()}, {moment.offset.value_or(0)});
}

struct Correction {
  std::string id;
  std::string row;
  std::string column;
  std::string value;
  bool checks = false;
  std::string was;
  Names contents;

  std::string describe() const {
    return fmt::format("Set {} to {} {}", in_quotes(column), value.empty() ? "blank" : in_quotes(value),
                       id.empty() ? "in one row" : fmt::format("where {} is {}", in_quotes(id), row));
  }

  /// It mends one row of this table, so it makes no column that scoring would have to make again.
  StepOutcome apply(const StepInput& input) const {
    if (input.scoring) return {.table = input.table};
    const RowKeys keys = {id, contents, {row}};
    require_row_keys(keys);
    const Column& original = input.table.column(column, "column");
    const Rows found = find_rows(input.table, keys).rows;
    if (found.empty() && id.empty())
      refuse(
          "The corrected row is no longer in the table as it was, and there are no ids to find it by. Remove this "
          "step.");
    if (found.size() != 1) {
      refuse_setting("row", "{} is {} in {}, and a correction is for exactly one.", in_quotes(id), in_quotes(row),
                     counted(found.size(), "row"));
    }
    const Column cell = one_cell_like(original, found.front(), value);
    const std::string now = original.text(found.front());
    if (now == cell.text(0)) return {.table = input.table, .notes = {"It already has that value."}};
    if (checks && now != was) {
      refuse_setting("checks", "That cell was {} when it was corrected, and is now {}. Edit or remove this step.",
                     was.empty() ? "blank" : in_quotes(was), now.empty() ? "blank" : in_quotes(now));
    }
    Rows cells = all_rows(original.size());
    cells[found.front()] = static_cast<Row>(original.size());
    const Column corrected = stacked(std::array{original, cell}, input.progress).take(cells);
    return {.table = input.table.with(with_order_of(original, corrected)),
            .notes = {fmt::format("It was {}.", now.empty() ? "blank" : in_quotes(now))}};
  }
};

}  // namespace

StepKind pick_kind() {
  Schema<PickedRows> schema;
  schema
      .add(&PickedRows::picking,
           {.key = "action",
            .label = "These rows",
            .help = "Whether to leave these rows out, or all the others.",
            .kind = FieldKind::Choice,
            .choices = {{"exclude", "Exclude them", Picking::Exclude}, {"keep", "Keep only them", Picking::Keep}}})
      .add(&PickedRows::id, row_id_field())
      .add(&PickedRows::rows, {.key = "rows",
                               .label = "Rows",
                               .help = "It is quicker to select them in the table or in a plot.",
                               .kind = FieldKind::Levels,
                               .unset = "Choose…",
                               .level_of = "id",
                               .required = true})
      .add(&PickedRows::contents, row_contents_field());
  return bind_kind(
      {.key = "pick", .title = "Keep or exclude rows", .help = "Keeps or leaves out particular rows, by their ids."},
      schema);
}

StepKind distinct_kind() {
  Schema<Distinct> schema;
  schema
      .add(&Distinct::columns, {.key = "columns",
                                .label = "Copies agree in",
                                .help = "Rows that agree in these columns are copies. Blanks agree with each other.",
                                .kind = FieldKind::Columns,
                                .unset = "every column"})
      .add(&Distinct::keeps_last, {.key = "last",
                                   .label = "Keep the last, not the first",
                                   .help = "Right where later rows bring corrections.",
                                   .kind = FieldKind::Flag});
  return bind_kind({.key = "distinct", .title = "Remove copies", .help = "Keeps one of each set of rows that agree."},
                   schema);
}

StepKind correct_kind() {
  Schema<Correction> schema;
  schema.add(&Correction::id, row_id_field())
      .add(&Correction::row, {.key = "row",
                              .label = "Row",
                              .help = "The id of the row. It is quicker to correct the cell in the table itself.",
                              .kind = FieldKind::Level,
                              .level_of = "id",
                              .required = true})
      .add(&Correction::column, column_field("column", "Column", "The column of the cell to correct."))
      .add(&Correction::value, {.key = "value",
                                .label = "New value",
                                .help = "A number, a date such as 2024-03-01, or text, to suit the column.",
                                .unset = "blank"})
      .add(&Correction::checks,
           {.key = "checks",
            .label = "Only while it has its old value",
            .help = "On new data, stops if the cell has changed, so that a newer value is not lost.",
            .kind = FieldKind::Flag})
      .add(&Correction::was, {.key = "was",
                              .label = "Old value",
                              .help = "What the cell held when it was corrected.",
                              .unset = "blank",
                              .shown_when = Condition{"checks", {"true"}}})
      .add(&Correction::contents, row_contents_field());
  return bind_kind({.key = "correct", .title = "Correct a cell", .help = "Changes one cell. Your file stays as it is."},
                   schema);
}

}  // namespace assay::steps
