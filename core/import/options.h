#pragma once

#include <optional>
#include <string>

#include "core/base/random.h"
#include "core/base/schema.h"
#include "core/table/column.h"

namespace assay {

enum class DecimalMark { Automatic, Point, Comma };
enum class DateOrder { Automatic, DayFirst, MonthFirst, YearFirst };

/// What readers share. The keys are the members' names with hyphens. Columns that the file lacks are passed over.
struct ImportOptions {
  std::string table;  ///< of a database, or of a text file that holds several
  std::string query;  ///< for a database

  // For sheets.
  std::optional<int> header_line;  ///< counted from 1; 0 for a file without a header
  bool keep_total = false;
  bool keep_units = false;
  bool keep_empty_rows = false;  ///< rows of bare separators
  bool one_table = false;

  // For all.
  std::optional<int> sample;  ///< about how many rows to take
  int sample_seed = default_seed;
  DecimalMark decimal_mark = DecimalMark::Automatic;
  DateOrder date_order = DateOrder::Automatic;
  Names as_number;  ///< cells that are not numbers become blanks, with a note
  Names as_category;
  Names as_date;
  Names missing;  ///< further words that mean a blank
  Names keep_na;  ///< categories in which words such as NA are values
  bool keep_spellings = false;
  Names time_zone;       ///< each is COLUMN=ZONE
  Names written_in_utc;  ///< columns whose times are in UTC without saying so

  /// 0 unless the user has named a line.
  std::size_t given_header_line() const { return static_cast<std::size_t>(header_line.value_or(0)); }
};

const Schema<ImportOptions>& import_schema();

/// The key of the option that lists the columns to read as `type`.
std::string type_option(ColumnType type);

}  // namespace assay
