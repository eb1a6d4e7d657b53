#pragma once

#include <optional>
#include <string_view>

#include "core/base/progress.h"
#include "core/table/column.h"

/// The reader's parsers, for text that is already in a table or is typed into a form.
namespace assay {

struct Converted {
  Column column;
  Names notes;     ///< such as how many cells could not be read, and became blanks
  Values decided;  ///< the "decimal-mark" and "date-order" by which text was read
};

/// `column` as `type`. Text is parsed as in a file, heeding the options "decimal-mark", "date-order" and "missing";
/// where it is ambiguous, a Refusal's remedies set one of those. Numbers become dates as 20240301, as years, as
/// spreadsheet day numbers, or as seconds or milliseconds since 1970, according to their size.
Converted convert_column(const Column& column, ColumnType type, const Values& options = {},
                         const Progress& progress = {});

/// Takes "1,200.50", "12,5", "$3" and "40%" (which is 0.4). "1,200" is twelve hundred.
std::optional<double> parse_number(std::string_view text);

struct ParsedTime {
  double seconds = 0;               ///< since 1970: in UTC if there is an offset, and otherwise as written
  std::optional<UtcOffset> offset;  ///< where the text states its zone
};

/// Nothing for a date that could be read two ways, such as 03/04/2024, or for a range of times.
std::optional<ParsedTime> parse_zoned_time(std::string_view text);

/// The seconds alone.
std::optional<double> parse_time(std::string_view text);

}  // namespace assay
