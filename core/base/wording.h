#pragma once

#include <string>
#include <string_view>

#include "core/base/statistics.h"
#include "core/base/values.h"

/// Numbers and lists as a person reads them. Exports keep full precision and do not come through here.
namespace assay {

enum class NumberStyle {
  Plain,    ///< three significant digits, or the whole number: 0.0412, 3.14, 12,345
  Count,    ///< 1,310
  Percent,  ///< a fraction: 0.461 reads 46.1%
  Points,   ///< a difference of fractions: 0.045 reads +4.5 pts
  Signed,   ///< Plain, with + before a gain
  Money,    ///< 12.50, 1,204
  Date,     ///< seconds since 1970: 2024-03-01, with the time if it has one
};

/// A blank or infinite number reads as a dash.
std::string in_words(double number, NumberStyle style = NumberStyle::Plain);

/// "0.845 (0.835 to 0.855)" or "4,900 (4,420 to 5,390)": with only the digits that the interval leaves any meaning.
/// Without an interval, the value alone.
std::string in_words(const Estimate& estimate, NumberStyle style = NumberStyle::Plain);

/// "4,900", as it would stand before its interval.
std::string value_in_words(const Estimate& estimate, NumberStyle style = NumberStyle::Plain);

/// "0.835 to 0.855", or nothing.
std::string interval_in_words(const Estimate& estimate, NumberStyle style = NumberStyle::Plain);

/// "p = 0.003", "p < 0.001".
std::string p_in_words(double p_value);

/// "1 row", "7,043 rows". The plural defaults to the singular with an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

std::string joined(const Names& items, std::string_view separator);

/// "a, b and c", or "a, b and 4 more".
std::string list_in_words(const Names& items, std::size_t most = 6);

/// The user's text in curly quotes, cut short if it is long.
std::string in_quotes(std::string_view text);

/// A list of the user's names, each in quotes.
std::string quoted_list(const Names& names, std::size_t most = 6);

/// "2024-03-01T00:00:00Z", with milliseconds where there are some.
std::string iso_time(double seconds);

}  // namespace assay
