#include <cstdint>
#include <cstdlib>

#include "core/base/refusal.h"
#include "core/server/address.h"

/// Whatever the text, it is refused or gives an address that can be saved without a password. Nothing connects.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace assay;
  const std::string_view typed(reinterpret_cast<const char*>(data), size);
  try {
    const server::Address address = server::parse_locator(typed).address;
    if (address.port < 0 || address.port > 65'535 || !server::names_a_server(address.text())) std::abort();
    if (!server::parse_locator(address.text()).password.empty()) std::abort();
  } catch (const Refusal&) {
    return 0;
  }
  return 0;
}
