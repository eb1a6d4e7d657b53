#include <unordered_map>

#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"
#include "core/prepare/steps/totals.h"

namespace assay::steps {
namespace {

enum class Combining { Sum, Mean, Last };

Column zero_for_blank(const Column& column) {
  std::vector<double> numbers(column.size());
  std::ranges::replace_copy_if(column.numbers(), numbers.begin(), is_blank, 0);
  return Column::of_numbers(column.name(), std::move(numbers));
}

struct Widen {
  Names keys;
  std::string names;
  Names values;
  Combining combining = Combining::Sum;
  bool zeros = false;

  std::string describe() const {
    return fmt::format("Spread to a column for each {}, and a row for each {}", in_quotes(names), quoted_list(keys));
  }

  /// A value for each pair of a key and a name.
  Column combined(const Column& column, const Groups& pairs) const {
    if (combining == Combining::Last || column.type() != ColumnType::Number)
      return group_ends(column, pairs, {}, End::Last);
    return combining == Combining::Sum ? group_sums(column, pairs) : group_means(column, pairs);
  }

  void check_size(std::size_t rows, std::size_t titles) const {
    constexpr std::size_t most_columns = 20'000;
    constexpr std::size_t most_cells = 250'000'000;
    const std::size_t columns = titles * std::max<std::size_t>(values.size(), 1);
    if (columns <= most_columns && columns * rows <= most_cells) return;
    refuse_setting("names", "{} would make {} of {} each, which is too many. Merge or filter its values first.",
                   in_quotes(names), counted(columns, "column"), counted(rows, "row"));
  }

  /// For each title, the pair that fills each row of the result.
  static std::vector<Rows> cells_of(const Column& category, const Names& titles, const Groups& groups,
                                    const Groups& pairs, std::size_t& unplaced) {
    std::unordered_map<std::string, std::size_t> places;
    for (const std::string& title : titles) places.emplace(title, places.size());
    std::vector<Rows> cells(titles.size(), Rows(groups.count(), no_row));
    for (Row pair = 0; pair < pairs.count(); ++pair) {
      const Row row = pairs.first_row[pair];
      const auto place = places.find(category.text(row));
      unplaced += place == places.end();
      if (place != places.end()) cells[place->second][groups.of_row[row]] = pair;
    }
    return cells;
  }

  StepOutcome apply(const StepInput& input) const {
    if (contains(keys, names))
      refuse_setting("names", "{} cannot make both the rows and the columns.", in_quotes(names));
    std::vector<Column> by = columns_called(input.table, keys, "keys");
    const Groups groups = group_rows(by, input.progress);
    std::vector<Column> columns = Table(by).take(groups.first_row).columns();
    const Column category = by.emplace_back(input.table.column(names, "names").as_category());
    Names titles = input.scoring ? value_of<Names>(input.step.learned, "titles") : category.levels();
    if (!input.scoring && input.table.column(names).is_category() && category.level_order() != LevelOrder::Meaningful)
      std::ranges::sort(titles, is_naturally_before);
    if (!input.scoring && blank_count(category) > 0) titles.emplace_back();
    check_size(groups.count(), titles.size());
    const Groups pairs = group_rows(by, input.progress);
    std::size_t unplaced = 0;
    const std::vector<Rows> cells = cells_of(category, titles, groups, pairs, unplaced);

    StepOutcome outcome{.learned = {{"titles", titles}}, .row_effect = RowEffect::Combines, .row_keys = keys};
    outcome.row_keys.push_back(names);
    const auto spread = [&](const Column& by_pair, const std::string& stem, bool fills, const Names& inputs) {
      for (std::size_t i = 0; i < titles.size(); ++i) {
        input.progress.check();
        std::string name = fmt::format("{} {}", stem, titles[i].empty() ? "(blank)" : titles[i]);
        while (contains(keys, name) || outcome.made_from.contains(name)) name += " 2";
        const Column column = by_pair.take(cells[i]).renamed(name);
        columns.push_back(fills && column.type() == ColumnType::Number ? zero_for_blank(column) : column);
        outcome.made_from[name] = inputs;
      }
    };
    if (values.empty()) spread(group_sizes(pairs), "count", true, {});
    for (const std::string& name : values) {
      if (is_wanted(input, name)) spread(combined(input.table.column(name, "values"), pairs), name, zeros, {name});
    }
    outcome.table = Table(std::move(columns));
    outcome.notes = {fmt::format("Turned {} into {}, with {}.", counted(input.table.rows(), "row"),
                                 counted(groups.count(), "row"), counted(outcome.made_from.size(), "new column"))};
    if (const std::size_t shared = input.table.rows() - pairs.count(); shared > 0 && !values.empty()) {
      outcome.notes.push_back(fmt::format("{} a cell with another, and {}.",
                                          counted(shared, "row shares", "rows share"),
                                          combining == Combining::Last  ? "the last was taken"
                                          : combining == Combining::Sum ? "numbers were added up"
                                                                        : "numbers were averaged"));
    }
    if (unplaced > 0)
      outcome.notes.push_back(fmt::format("Values of {} that the model never saw were left out.", in_quotes(names)));
    return outcome;
  }
};

struct Lengthen {
  Names columns;
  std::string names = "name";
  std::string values = "value";
  bool drops_blanks = false;

  std::string describe() const { return fmt::format("Stack {} into rows", quoted_list(columns, 4)); }

  StepOutcome apply(const StepInput& input) const {
    constexpr std::size_t most_rows = 200'000'000;
    const std::vector<Column> parts = columns_called(input.table, columns, "columns");
    const std::size_t rows = input.table.rows();
    if (rows * parts.size() > most_rows)
      refuse_setting("columns", "That would make {}, which is too many.", counted(rows * parts.size(), "row"));
    std::vector<Column> kept = input.table.columns();
    std::erase_if(kept, [&](const Column& column) { return contains(columns, column.name()); });
    if (contains(kept, names, &Column::name))
      refuse_setting("names", "There is already a column named {}.", in_quotes(names));
    if (contains(kept, values, &Column::name) || values == names)
      refuse_setting("values", "There is already a column named {}.", in_quotes(values));

    StepOutcome outcome{
        .made_from = {{names, {}}, {values, columns}}, .row_effect = RowEffect::Repeats, .row_keys = columns};
    Rows cells;
    std::vector<Code> codes;
    for (Row row = 0; row < rows; ++row) {
      for (std::size_t part = 0; part < parts.size(); ++part) {
        if (drops_blanks && parts[part].is_blank_at(row)) continue;
        outcome.origins.push_back(row);
        cells.push_back(static_cast<Row>(part * rows + row));
        codes.push_back(static_cast<Code>(part));
      }
    }
    // Without rows, no cell shows that the columns are of different types.
    const bool are_alike =
        std::ranges::all_of(parts, [&](const Column& part) { return part.type() == parts[0].type(); });
    const Column stack = stacked(parts, input.progress);
    outcome.table = Table(std::move(kept))
                        .take(outcome.origins)
                        .with(in_level_order(recoded(names, codes, columns)))
                        .with((are_alike ? stack : stack.as_category()).take(cells).renamed(values));
    outcome.notes = {fmt::format("Turned {} into {}.", counted(rows, "row"), counted(cells.size(), "row"))};
    if (!are_alike) outcome.notes.emplace_back("The columns are of different types, so the values became categories.");
    return outcome;
  }
};

}  // namespace

StepKind widen_kind() {
  Schema<Widen> schema;
  schema.add(&Widen::keys, columns_field("keys", "One row for each", "Rows that agree in these columns become one."))
      .add(&Widen::names, column_field("names", "One column for each", "Each of its values gives a new column."))
      .add(&Widen::values, {.key = "values",
                            .label = "Filled with",
                            .help = "The columns whose values go in the cells. With none, the rows are counted.",
                            .kind = FieldKind::Columns,
                            .unset = "a count of rows"})
      .add(&Widen::combining, {.key = "combine",
                               .label = "Where rows share a cell",
                               .help = "For numbers. Of texts and dates, the last is taken.",
                               .kind = FieldKind::Choice,
                               .choices = {{"sum", "Add them up", Combining::Sum},
                                           {"mean", "Average them", Combining::Mean},
                                           {"last", "Take the last", Combining::Last}}})
      .add(&Widen::zeros, {.key = "zeros",
                           .label = "Zero in empty cells",
                           .help = "Right where no row means nothing was sold, and wrong where it means not measured.",
                           .kind = FieldKind::Flag});
  return bind_kind({.key = "widen",
                    .title = "Long to wide",
                    .help = "Makes a new table in which a column's values become columns, such as one for each month.",
                    .learned_keys = {"titles"},
                    .name_result = [](const std::string& table, const Values&) { return table + ", wide"; }},
                   schema);
}

StepKind lengthen_kind() {
  Schema<Lengthen> schema;
  schema
      .add(&Lengthen::columns,
           columns_field("columns", "Columns to stack", "Each gives a row. The other columns are repeated."))
      .add(&Lengthen::names, {.key = "names",
                              .label = "Column for their names",
                              .help = "What to call the column that says which one a row came from.",
                              .required = true})
      .add(&Lengthen::values, {.key = "values",
                               .label = "Column for their values",
                               .help = "What to call the column that holds their cells.",
                               .required = true})
      .add(&Lengthen::drops_blanks, {.key = "drop-blanks",
                                     .label = "No row for a blank",
                                     .help = "Leaves out the rows whose value would be blank.",
                                     .kind = FieldKind::Flag});
  return bind_kind({.key = "lengthen",
                    .title = "Wide to long",
                    .help = "Makes a new table in which columns, such as one for each month, become rows.",
                    .name_result = [](const std::string& table, const Values&) { return table + ", long"; }},
                   schema);
}

}  // namespace assay::steps
