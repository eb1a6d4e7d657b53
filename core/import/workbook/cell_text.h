#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A workbook's cells as text, which goes the same way as that of a CSV file.
namespace assay::reading {

/// What a number format makes of a cell's number. A percentage or a currency only changes how it looks.
struct NumberFormat {
  enum class Shows { Number, Date, Time, Duration };

  Shows shows = Shows::Number;
  std::size_t digits = 0;  ///< of a format such as 00000, which keeps the zeros of a postcode
};

/// From a format's code, such as "d/m/yyyy".
NumberFormat format_of_code(std::string_view code);

/// From the number of one of Excel's own formats (ECMA-376, part 1, 18.8.30).
NumberFormat built_in_format(std::size_t id);

enum class DateSystem { From1900, From1904 };

/// Dates and times are written as in ISO 8601.
std::string cell_text(double number, NumberFormat format = {}, DateSystem dates = DateSystem::From1900);

/// A stored 1.234 must not be taken for 1,234, nor be evidence on the decimal mark of numbers that were typed as text.
/// So cell_text() writes a fraction with no mark at all, as 1234e-0003, and this reads such a text back.
std::optional<double> stored_fraction(std::string_view text);

/// As XML writes one. Nothing for any other text.
std::optional<double> written_number(std::string_view text);

/// Stands for a formula whose result the file does not hold.
inline constexpr std::string_view uncalculated = "#GETTING_DATA";

}  // namespace assay::reading
