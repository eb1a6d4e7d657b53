#include "core/base/currency.h"

#include <mutex>

namespace assay {
namespace {

std::mutex currency_guard;
std::string currency_in_force;

}  // namespace

std::string currency() {
  const std::scoped_lock lock(currency_guard);
  return currency_in_force;
}

void set_currency(const std::string& symbol) {
  const std::scoped_lock lock(currency_guard);
  currency_in_force = symbol;
}

std::string with_currency(std::string amount) {
  const std::string symbol = currency();
  const bool is_word = symbol.size() > 1 && !symbol.ends_with('$') && static_cast<unsigned char>(symbol.front()) < 0x80;
  if (is_word) return amount + "\u00a0" + symbol;
  return amount.insert(amount.find_first_of("0123456789"), symbol);
}

Field currency_field() {
  return {.key = "currency",
          .label = "Currency",
          .help = "Written with every sum of money in the project, such as $, € or CHF. Nothing is converted.",
          .unset = "none"};
}

}  // namespace assay
