#include <date/tz.h>

#include <array>
#include <map>
#include <sstream>
#include <thread>

#include "core/base/json.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/server/drivers.h"
#include "core/server/http.h"
#include "core/server/sql.h"

// The protocol is that of "Trino client REST API", in Trino's documentation.
namespace assay::server {
namespace {

using Page = nlohmann::json;

constexpr int most_attempts = 12;
constexpr int most_attempts_after_a_break = 3;

CellType trino_type(const std::string& type) {
  using enum CellType;
  static const std::map<std::string, CellType> types{{"tinyint", Integer}, {"smallint", Integer}, {"integer", Integer},
                                                     {"bigint", Integer},  {"decimal", Decimal},  {"real", Single},
                                                     {"double", Double},   {"boolean", Boolean},  {"date", Time},
                                                     {"timestamp", Time},  {"varchar", Text},     {"char", Text}};
  if (type.starts_with("timestamp") && type.ends_with(" with time zone")) return ZonedTime;
  const auto found = types.find(type.substr(0, type.find('(')));
  return found == types.end() ? Other : found->second;
}

/// Trino writes "2024-03-01 09:30:00.000 Europe/Paris", or an offset in the name's place.
std::string with_offset(const std::string& time) {
  const std::size_t space = time.rfind(' ');
  const std::string clock = time.substr(0, space);
  const std::string zone = time.substr(space + 1);
  if (zone.starts_with('+') || zone.starts_with('-')) return clock + zone;
  if (zone == "UTC") return clock + "Z";
  date::local_seconds local;
  std::istringstream(clock) >> date::parse("%F %T", local);
  const auto minutes = date::locate_zone(zone)->get_info(local).first.offset.count() / 60;
  return fmt::format("{}{}{:02}:{:02}", clock, minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
}

std::string trino_cell(const Page& value, CellType type) {
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (!value.is_string()) return value.dump();
  return type == CellType::ZonedTime ? with_offset(value.get<std::string>()) : value.get<std::string>();
}

Names trino_headers(const Address& address) {
  Names headers{"X-Trino-Source: Assay", "X-Trino-Time-Zone: UTC", "X-Trino-Client-Capabilities: PARAMETRIC_DATETIME",
                "Content-Type: text/plain; charset=utf-8", "Expect:"};
  const auto add = [&](std::string_view name, const std::string& value) {
    if (std::ranges::any_of(value, is_line_end)) refuse_connection(address, "a name in it holds a line break.");
    if (!value.empty()) headers.push_back(fmt::format("X-Trino-{}: {}", name, value));
  };
  if (address.user.empty()) refuse_connection(address, "Trino needs a user's name.");
  add("User", address.user);
  add("Catalog", address.database);
  add("Schema", address.schema);
  return headers;
}

void pause_for(std::chrono::milliseconds time, const Progress& progress) {
  for (; time.count() > 0; time -= time_between_checks) {
    progress.check();
    std::this_thread::sleep_for(time_between_checks);
  }
}

class Trino final : public Connection {
 public:
  Trino(Address address, const std::string& password)
      : address_(std::move(address)), http_(address_, password, trino_headers(address_)) {}

  std::vector<ServerTable> tables(const Progress& progress) override {
    const Sql sql(Dialect::Trino);
    const std::string& catalog = address_.database;
    std::string test = catalog.empty() ? "table_cat <> 'system'" : "table_cat = " + sql.text(ascii_lower(catalog));
    test += address_.schema.empty() ? " AND table_schem <> 'information_schema'"
                                    : " AND table_schem = " + sql.text(ascii_lower(address_.schema));
    std::vector<ServerTable> found;
    for (const Names& row :
         texts("SELECT table_cat, table_schem, table_name, table_type FROM system.jdbc.tables WHERE " + test +
                   " ORDER BY 1, 2, 3",
               progress)) {
      found.push_back({catalog.empty() ? row.at(0) + "." + row.at(1) : row.at(1), row.at(2),
                       fmt::format("{}.{}.{}", sql_name(row[0]), sql_name(row[1]), sql_name(row[2])),
                       row.at(3) == "VIEW", !address_.schema.empty()});
    }
    return found;
  }

 private:
  /// A page can be asked for again after a break, but a statement might then run twice.
  template <class Send>
  Page page_from(Send send, bool is_repeatable, const Progress& progress) {
    constexpr std::array busy{429L, 502L, 503L, 504L};
    for (int attempt = 1;; ++attempt) {
      const HttpReply reply = send();
      if (reply.failure != CURLE_OK) {
        progress.check();
        if (!is_repeatable) refuse_connection(address_, reply.body + ".");
        if (attempt >= most_attempts_after_a_break)
          refuse_reading(address_, "the connection was lost. " + reply.body + ".");
      } else if (reply.status == 200 && !reply.body.empty()) {
        return Page::parse(reply.body);
      } else if (reply.status == 401) {
        refuse_connection(address_, "it does not accept this user and password.");
      } else if ((reply.status != 200 && !contains(busy, reply.status)) || attempt == most_attempts) {
        refuse_reading(address_, fmt::format("it answers with HTTP status {}.", reply.status));
      }
      pause_for(std::max<std::chrono::milliseconds>(reply.retry_after, attempt * attempt * time_between_checks),
                progress);
    }
  }

  /// `next` is kept at the address by which the query can be stopped, and is empty once it has ended.
  void read_pages(const std::string& sql, const Receiver& receiver, std::string& next, const Progress& progress) {
    std::vector<ResultColumn> columns;
    Names texts_of_row;
    std::vector<std::optional<std::string_view>> cells;
    std::size_t count = 0;
    Page page = page_from([&] { return http_.post(http_.origin() + "/v1/statement", sql, progress); }, false, progress);
    for (;; page = page_from([&] { return http_.get(next, progress); }, true, progress)) {
      const std::string following = page.value("nextUri", "");
      if (!following.empty() && !http_.is_at_origin(following)) {
        refuse_reading(address_, "it points to another server for the rows, which would get the password.");
      }
      next = following;
      if (page.contains("error")) refuse_reading(address_, page["error"].value("message", "the query failed") + ".");
      if (columns.empty() && page.contains("columns")) {
        for (const Page& column : page["columns"])
          columns.push_back({column.at("name"), trino_type(column.at("type"))});
        texts_of_row.resize(columns.size());
        cells.resize(columns.size());
        receiver.columns(columns);
      }
      for (const Page& row : page["data"]) {
        if (count++ == receiver.most_rows) return;
        if (columns.empty() || row.size() != columns.size())
          refuse_reading(address_, "a row does not fit its columns.");
        for (std::size_t i = 0; i < columns.size(); ++i) {
          cells[i].reset();
          if (!row.at(i).is_null()) cells[i] = texts_of_row[i] = trino_cell(row[i], columns[i].type);
        }
        receiver.row(cells);
      }
      if (next.empty()) break;
      progress.check();
    }
    if (columns.empty() || page.at("stats").at("state") == "FAILED")
      refuse_reading(address_, "the query did not finish.");
  }

  void run(const std::string& sql, const Receiver& receiver, const Progress& progress) override {
    std::string next;
    const auto stop = [&] {
      if (!next.empty()) http_.remove(next);
    };
    try {
      read_pages(sql, receiver, next, progress);
    } catch (const Page::exception&) {
      stop();
      refuse_reading(address_, "it does not answer as Trino does.");
    } catch (...) {
      stop();
      throw;
    }
    stop();
  }

  Address address_;
  HttpSession http_;
};

}  // namespace

std::unique_ptr<Connection> connect_to_trino(const Address& address, const std::string& password) {
  return std::make_unique<Trino>(address, password);
}

}  // namespace assay::server
