#pragma once

#include <string>

#include "core/base/schema.h"

/// The open project's currency. Like a locale, it holds for the whole program, so that a sum of money reads the same
/// in a headline, on an axis and in a report.
namespace assay {

/// Empty for none. Both are safe on any thread.
std::string currency();
void set_currency(const std::string& symbol);

/// "−12.50" becomes "−€12.50", or with letters for a symbol, "−12.50 CHF".
std::string with_currency(std::string amount);

Field currency_field();

}  // namespace assay
