#pragma once

#include <string>
#include <string_view>

/// Database servers: where they are, and reading from them.
namespace assay::server {

enum class System { PostgreSql, Trino, Odbc };

enum class Encryption {
  Automatic,  ///< checked, but for a server on this computer
  Checked,
  Unchecked,
  Off,
};

/// Where a server is. It never holds a password, so it can be shown and saved.
struct Address {
  System system = System::PostgreSql;
  std::string user;
  std::string host;      ///< or the name of an ODBC data source
  int port = 0;          ///< zero for the usual one
  std::string database;  ///< or Trino's catalog
  std::string schema;    ///< for Trino
  Encryption encryption = Encryption::Automatic;
  std::string authority_file;  ///< certificates to trust in place of the system's

  /// As parse_locator() reads it.
  std::string text() const;

  bool is_on_this_computer() const;

  /// Never Automatic.
  Encryption encryption_in_force() const;

  bool operator==(const Address&) const = default;
};

/// An address as it was typed.
struct Locator {
  Address address;
  std::string password;
};

bool names_a_server(std::string_view locator);

/// postgresql://USER@HOST:PORT/DATABASE, trino://USER@HOST:PORT/CATALOG/SCHEMA or odbc:USER@DSN.
/// A refusal repeats none of the text, for a password may be anywhere in a mistyped one.
Locator parse_locator(std::string_view locator);

/// Anything but a server's address is left as it is.
std::string without_password(std::string_view locator);

}  // namespace assay::server
