#include "core/server/connection.h"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "core/base/refusal.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/server/access.h"
#include "core/server/drivers.h"

namespace assay::server {
namespace {

/// After any spaces, comments and opening brackets.
std::string first_word(std::string_view sql) {
  const auto skip_past = [&](std::string_view end) {
    const std::size_t at = sql.find(end);
    sql.remove_prefix(at == std::string_view::npos ? sql.size() : at + end.size());
  };
  for (;;) {
    sql = trimmed(sql);
    if (take_prefix(sql, "--")) {
      sql.remove_prefix(std::min(sql.find_first_of("\r\n"), sql.size()));
    } else if (take_prefix(sql, "/*")) {
      // Servers differ on nested comments, and MySQL runs those that start with a mark.
      const std::string_view comment = sql.substr(0, sql.find("*/"));
      if (comment.find("/*") != std::string_view::npos || comment.substr(0, 2).find('!') != std::string_view::npos)
        return {};
      skip_past("*/");
    } else if (!take_prefix(sql, "(")) {
      return ascii_lower({sql.begin(), std::ranges::find_if_not(sql, is_letter)});
    }
  }
}

std::unique_ptr<Connection> connect_with(const Locator& locator, const Progress& progress) {
  const Address& address = locator.address;
  const char* from_environment = std::getenv("ASSAY_PASSWORD");
  const std::string password = locator.password.empty() && from_environment ? from_environment : locator.password;
  if (address.system == System::PostgreSql) return connect_to_postgresql(address, password, progress);
  return address.system == System::Trino ? connect_to_trino(address, password) : connect_by_odbc(address, password);
}

}  // namespace

void Connection::query(const std::string& sql, const Receiver& receiver, const Progress& progress) {
  progress.check();
  run(checked_query(sql), receiver, progress);
}

std::vector<Names> Connection::texts(const std::string& sql, const Progress& progress) {
  std::vector<Names> rows;
  const auto keep = [&](Cells cells) {
    Names& row = rows.emplace_back();
    for (const auto& cell : cells) row.push_back(repaired_utf8(cell.value_or("")));
  };
  query(sql, {.columns = [](const auto&) {}, .row = keep}, progress);
  return rows;
}

std::unique_ptr<Connection> connect(const Address& address, const Progress& progress) {
  return connect_with({address, password_for(address, progress)}, progress);
}

void check_access(const Locator& locator, const Progress& progress) {
  const std::unique_ptr<Connection> connection = connect_with(locator, progress);
  if (locator.address.system == System::Trino) connection->texts("SELECT 1", progress);  // it has no session to open
}

std::string checked_query(std::string_view sql) {
  if (!is_one_of(first_word(sql), {"select", "with", "values", "table"})) refuse_writing();
  sql = trimmed(sql);
  while (take_suffix(sql, ";")) sql = trimmed(sql);
  return std::string(sql) + "\n";  // which ends a comment
}

double number_in(std::string_view cell) {
  double number = blank;
  std::from_chars(cell.begin(), cell.end(), number);
  return std::isfinite(number) ? number : blank;
}

void refuse_connection(const Address& address, std::string_view cause) {
  refuse("Cannot connect to {}: {}", address.text(), repaired_utf8(trimmed(cause)));
}

void refuse_reading(const Address& address, std::string_view cause) {
  refuse("Cannot read from {}: {}", address.text(), repaired_utf8(trimmed(cause)));
}

void refuse_writing() {
  refuse_setting("query", "The query must be one that only reads, such as SELECT. Assay never changes a database.");
}

}  // namespace assay::server
