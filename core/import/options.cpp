#include "core/import/options.h"

namespace assay {
namespace {

using Options = ImportOptions;

void add_source_fields(Schema<Options>& schema) {
  schema
      .add(&Options::table, {.key = "table",
                             .label = "Table",
                             .help = "The table, view, sheet or packed file to read, where there are several."})
      .add(&Options::query,
           {.key = "query", .label = "Query", .help = "A SELECT statement to run on a database, in place of a table."})
      .add(&Options::header_line, {.key = "header-line",
                                   .label = "Header line",
                                   .help = "The line that holds the column names, or 0 if there is none.",
                                   .kind = FieldKind::Integer,
                                   .max = 10'000,
                                   .unset = "automatic"});
}

void add_cell_fields(Schema<Options>& schema) {
  schema
      .add(&Options::decimal_mark,
           {.key = "decimal-mark",
            .label = "Decimal mark",
            .help = "How to read numbers such as 1,234, in columns whose other values do not settle it.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic", DecimalMark::Automatic},
                        {"point", "Point (1,234.5)", DecimalMark::Point},
                        {"comma", "Comma (1.234,5)", DecimalMark::Comma}}})
      .add(&Options::date_order,
           {.key = "date-order",
            .label = "Date order",
            .help = "How to read dates such as 03/04/2024, in columns whose other values do not settle it.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic", DateOrder::Automatic},
                        {"day-first", "Day first", DateOrder::DayFirst},
                        {"month-first", "Month first", DateOrder::MonthFirst},
                        {"year-first", "Year first", DateOrder::YearFirst}}})
      .add(&Options::as_number, {.key = "as-number",
                                 .label = "Numbers",
                                 .help = "Columns to read as numbers. Any other cell in them becomes a blank.",
                                 .kind = FieldKind::Columns,
                                 .advanced = true})
      .add(&Options::as_category, {.key = "as-category",
                                   .label = "Categories",
                                   .help = "Columns to keep as text.",
                                   .kind = FieldKind::Columns,
                                   .advanced = true})
      .add(&Options::as_date, {.key = "as-date",
                               .label = "Dates",
                               .help = "Columns to read as dates. Any other cell in them becomes a blank.",
                               .kind = FieldKind::Columns,
                               .advanced = true})
      .add(&Options::missing, {.key = "missing",
                               .label = "Missing values",
                               .help = "Words or codes that mean a blank in every column, besides the usual ones.",
                               .kind = FieldKind::Levels,
                               .advanced = true})
      .add(&Options::keep_na, {.key = "keep-na",
                               .label = "NA is a value in",
                               .help = "Categories in which NA, NULL and the like are values, not blanks.",
                               .kind = FieldKind::Columns,
                               .advanced = true});
}

void add_zone_fields(Schema<Options>& schema) {
  schema
      .add(&Options::time_zone,
           {.key = "time-zone",
            .label = "Time zone",
            .help = "COLUMN=ZONE, such as sold_at=America/Los_Angeles. Times with a zone are converted to "
                    "this one, and those without are taken to be in it.",
            .kind = FieldKind::Levels,
            .advanced = true})
      .add(&Options::written_in_utc, {.key = "written-in-utc",
                                      .label = "Written in UTC",
                                      .help = "Columns whose times are in UTC without saying so, and so must be "
                                              "converted to the time zone chosen for them.",
                                      .kind = FieldKind::Columns,
                                      .advanced = true});
}

void add_keeping_fields(Schema<Options>& schema) {
  schema
      .add(&Options::keep_spellings, {.key = "keep-spellings",
                                      .label = "Keep spellings apart",
                                      .help = "Keeps values that differ only in letter case, surrounding spaces, a "
                                              "final full stop or the way accents are stored as separate categories.",
                                      .kind = FieldKind::Flag,
                                      .advanced = true})
      .add(&Options::keep_total, {.key = "keep-total",
                                  .label = "Keep total rows",
                                  .help = "Reads rows of totals and subtotals as data.",
                                  .kind = FieldKind::Flag,
                                  .advanced = true})
      .add(&Options::keep_units, {.key = "keep-units",
                                  .label = "Keep the units row",
                                  .help = "Reads a row of units below the header as data.",
                                  .kind = FieldKind::Flag,
                                  .advanced = true})
      .add(&Options::keep_empty_rows, {.key = "keep-empty-rows",
                                       .label = "Keep empty rows",
                                       .help = "Reads rows that hold only separators as rows of blanks.",
                                       .kind = FieldKind::Flag,
                                       .advanced = true})
      .add(&Options::one_table, {.key = "one-table",
                                 .label = "Read as one table",
                                 .help = "Reads what looks like another table, lower in a text file, as more rows.",
                                 .kind = FieldKind::Flag,
                                 .advanced = true});
}

void add_sample_fields(Schema<Options>& schema) {
  schema
      .add(&Options::sample,
           {.key = "sample",
            .label = "Sample of rows",
            .help = "Takes about this many rows at random, and the same ones each time. A server draws "
                    "them itself, after any filters.",
            .kind = FieldKind::Integer,
            .min = 1,
            .unset = "none"})
      .add(&Options::sample_seed, {.key = "sample-seed",
                                   .label = "Seed of the sample",
                                   .help = "Another number draws another sample.",
                                   .kind = FieldKind::Integer,
                                   .advanced = true});
}

Schema<Options> make_import_schema() {
  Schema<Options> schema;
  add_source_fields(schema);
  add_cell_fields(schema);
  add_zone_fields(schema);
  add_keeping_fields(schema);
  add_sample_fields(schema);
  return schema;
}

}  // namespace

const Schema<ImportOptions>& import_schema() {
  static const Schema<Options> schema = make_import_schema();
  return schema;
}

std::string type_option(ColumnType type) {
  if (type == ColumnType::Number) return "as-number";
  return type == ColumnType::Category ? "as-category" : "as-date";
}

}  // namespace assay
