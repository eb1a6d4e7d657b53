#include "core/server/address.h"

#include <curl/curl.h>

#include <array>
#include <charconv>
#include <memory>

#include "core/base/refusal.h"
#include "core/base/text.h"

namespace assay::server {
namespace {

struct Scheme {
  std::string_view prefix;
  System system;
};
constexpr std::array<Scheme, 4> schemes{{{"postgresql://", System::PostgreSql},
                                         {"postgres://", System::PostgreSql},
                                         {"trino://", System::Trino},
                                         {"odbc:", System::Odbc}}};

/// By libpq's names, which people paste.
struct SslMode {
  std::string_view key;
  Encryption encryption;
};
constexpr std::array<SslMode, 3> ssl_modes{
    {{"verify-full", Encryption::Checked}, {"require", Encryption::Unchecked}, {"disable", Encryption::Off}}};

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

std::string escaped(const std::string& text) {
  return CurlText(curl_easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())), curl_free).get();
}

std::string unescaped(std::string_view text) {
  return CurlText(curl_easy_unescape(nullptr, std::string(text).c_str(), 0, nullptr), curl_free).get();
}

/// Removes what comes before `mark`, and the mark, and returns the former.
std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

void read_host(std::string_view text, Address& address) {
  if (take_prefix(text, "[")) {
    address.host = take_until(text, ']');
    take_prefix(text, ":");
  } else {
    address.host = take_until(text, ':');
  }
  const auto is_plain = [](char c) { return is_in_word(c) || c == '.' || c == '-' || c == '_' || c == ':'; };
  if (address.host.empty() || !std::ranges::all_of(address.host, is_plain)) {
    refuse("The server's address lacks a host's name, such as db.example.com.");
  }
  if (text.empty()) return;
  constexpr int highest_port = 65535;
  const char* end = std::from_chars(text.begin(), text.end(), address.port).ptr;
  if (end != text.end() || address.port < 1 || address.port > highest_port) {
    refuse("The server's port must be a number from 1 to {}.", highest_port);
  }
}

void read_parameters(std::string_view text, Locator& locator) {
  while (!text.empty()) {
    std::string_view value = take_until(text, '&');
    const std::string_view key = take_until(value, '=');
    if (key == "password") {
      locator.password = unescaped(value);
    } else if (key == "user") {
      locator.address.user = unescaped(value);
    } else if (key == "sslrootcert") {
      locator.address.authority_file = unescaped(value);
    } else if (key == "sslmode" && contains(ssl_modes, value, &SslMode::key)) {
      locator.address.encryption = item_with(ssl_modes, value, &SslMode::key).encryption;
    } else {
      refuse(
          "After its “?”, a server's address takes user, sslrootcert, and sslmode as verify-full, require or disable.");
    }
  }
}

const Scheme* scheme_of(std::string_view locator) {
  const auto* found = std::ranges::find_if(schemes, [&](const Scheme& scheme) {
    return ascii_lower(locator.substr(0, scheme.prefix.size())) == scheme.prefix;
  });
  return found == schemes.end() ? nullptr : found;
}

}  // namespace

std::string Address::text() const {
  std::string whole(item_with(schemes, system, &Scheme::system).prefix);
  if (!user.empty()) whole += escaped(user) + "@";
  if (system == System::Odbc) return whole + host;
  whole += host.find(':') == std::string::npos ? host : "[" + host + "]";
  if (port != 0) whole += fmt::format(":{}", port);
  if (!database.empty()) whole += "/" + escaped(database);
  if (!database.empty() && !schema.empty()) whole += "/" + escaped(schema);
  const bool has_mode = encryption != Encryption::Automatic;
  if (has_mode) whole += fmt::format("?sslmode={}", item_with(ssl_modes, encryption, &SslMode::encryption).key);
  if (!authority_file.empty()) whole += fmt::format("{}sslrootcert={}", has_mode ? '&' : '?', escaped(authority_file));
  return whole;
}

bool Address::is_on_this_computer() const { return is_one_of(ascii_lower(host), {"localhost", "127.0.0.1", "::1"}); }

Encryption Address::encryption_in_force() const {
  if (encryption != Encryption::Automatic) return encryption;
  return is_on_this_computer() && authority_file.empty() ? Encryption::Off : Encryption::Checked;
}

bool names_a_server(std::string_view locator) { return scheme_of(locator) != nullptr; }

Locator parse_locator(std::string_view locator) {
  const Scheme* scheme = scheme_of(locator);
  if (!scheme) refuse("A server's address starts with postgresql://, trino:// or odbc:.");
  locator.remove_prefix(scheme->prefix.size());
  Locator parsed{.address = {.system = scheme->system}};
  Address& address = parsed.address;
  const auto check_odbc_name = [&](std::string_view name) {
    if (address.system != System::Odbc || name.find_first_of("=;:") == std::string_view::npos) return;
    refuse("After “odbc:” comes the name of a data source, as it stands in odbc.ini, and not a connection string.");
  };
  check_odbc_name(locator.substr(0, locator.find(':')));
  // The last @ before any parameter, for people do not escape the signs in their passwords.
  const std::size_t first_parameter =
      std::min({locator.find("?password="), locator.find("&password="), locator.find("?user="), locator.find("?ssl")});
  if (const std::size_t at = locator.rfind('@', first_parameter); at != std::string_view::npos) {
    std::string_view person = locator.substr(0, at);
    address.user = unescaped(take_until(person, ':'));
    parsed.password = unescaped(person);
    locator.remove_prefix(at + 1);
  }
  if (address.system == System::Odbc) {
    if (locator.empty()) refuse("After “odbc:” comes the name of a data source.");
    check_odbc_name(locator);
    address.host = locator;
    return parsed;
  }
  std::string_view place = take_until(locator, '?');
  read_host(take_until(place, '/'), address);
  address.database = unescaped(take_until(place, '/'));
  if (address.system == System::Trino) address.schema = unescaped(take_until(place, '/'));
  if (!place.empty()) refuse("The server's address goes on past its database. A table is chosen separately.");
  read_parameters(locator, parsed);
  return parsed;
}

std::string without_password(std::string_view locator) {
  return names_a_server(locator) ? parse_locator(locator).address.text() : std::string(locator);
}

}  // namespace assay::server
