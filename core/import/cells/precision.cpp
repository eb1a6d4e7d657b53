#include "core/import/cells/precision.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <string>

#include "core/base/text.h"

namespace assay::reading {
namespace {

std::string significant_digits(std::string_view number) {
  std::string digits;
  for (const char c : number.substr(0, number.find('e'))) {
    if (is_digit(c) && (c != '0' || !digits.empty())) digits += c;
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits;
}

}  // namespace

bool has_digits_of(std::string_view text, double value) {
  char buffer[32];
  const std::string_view shortest(buffer, fmt::format_to(buffer, FMT_COMPILE("{}"), value));
  if (text == shortest || text.find('e') != std::string_view::npos || text.find('E') != std::string_view::npos)
    return true;
  const std::string digits = significant_digits(text);
  return digits.size() <= sure_digits || digits == significant_digits(shortest) ||
         digits == significant_digits(fmt::format("{:.{}e}", value, digits.size() - 1));
}

}  // namespace assay::reading
