#include "core/prepare/expressions/date_format.h"

#include <fmt/chrono.h>

#include <cmath>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

std::string formatted_code(const Moment& moment, const std::tm& fields, char code) {
  switch (code) {
    case '%':
      return "%";
    case 'f':
      return fmt::format("{:06.3f}", fields.tm_sec + (moment.clock - std::floor(moment.clock)));
    case 'J':
      return fmt::format("{:.16g}", julian_day_of_1970 + moment.instant() / reading::seconds_in_day);
    case 's':
      return fmt::format("{:.0f}", std::floor(moment.instant()));
    case 'z':
      return offset_text({.offset = moment.offset.value_or(0)}).erase(3, 1);
    default:
      if (std::string_view("aAbBCdDeFgGhHIjmMpRSTuUVwWyY").find(code) == std::string_view::npos) {
        refuse_expression("{} is not a part of a date. Use %Y, %m, %d, %H, %M, %S, %b (Mar) or %A (Friday).",
                          in_quotes(repaired_utf8(std::string{'%', code})));
      }
      return fmt::format(fmt::runtime(std::string("{:%") + code + "}"), fields);
  }
}

}  // namespace

std::tm calendar_fields(const Moment& moment) {
  return fmt::gmtime(static_cast<std::time_t>(std::floor(moment.clock)));
}

std::string formatted(const Moment& moment, std::string_view format) {
  const std::tm fields = calendar_fields(moment);
  std::string text;
  while (!format.empty()) {
    const bool is_unpadded = take_prefix(format, "%-");
    if (!is_unpadded && !take_prefix(format, "%")) {
      text += format.front();
    } else {
      const std::string part = formatted_code(moment, fields, format.empty() ? ' ' : format.front());
      text += part.substr(is_unpadded ? std::min(part.find_first_not_of("0 "), part.size() - 1) : 0);
    }
    format.remove_prefix(1);
  }
  return text;
}

}  // namespace assay::expressions
