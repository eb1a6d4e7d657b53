#include "core/import/server/server_reader.h"

#include "core/base/text.h"
#include "core/import/database_rows.h"
#include "core/import/server/linking.h"
#include "core/import/typing/verdict.h"
#include "core/server/connection.h"
#include "core/server/sql.h"

namespace assay::reading {
namespace {

enum class Keeping { Automatic, Link, Copy };

struct ServerOptions {
  Keeping keeping = Keeping::Automatic;
};

const Schema<ServerOptions>& server_schema() {
  static const Schema<ServerOptions> schema = Schema<ServerOptions>().add(
      &ServerOptions::keeping,
      {.key = "server-rows",
       .label = "The rows",
       .help =
           "A linked table stays on PostgreSQL or Trino, which runs the steps and draws samples. By default, a table "
           "is linked if it has over a million rows, or if a sample is wanted.",
       .kind = FieldKind::Choice,
       .choices = {{"auto", "Stay there if over a million", Keeping::Automatic},
                   {"link", "Stay on the server (linked)", Keeping::Link},
                   {"copy", "Are copied here", Keeping::Copy}}});
  return schema;
}

server::Address address_in(const std::filesystem::path& locator) {
  return server::parse_locator(locator.native()).address;
}

ServerRows rows_wanted(const ReadRequest& request, const Progress& progress) {
  ServerRows rows{.address = address_in(request.locator)};
  const std::string& wanted = request.options.table;
  if (!trimmed(request.options.query).empty()) {
    rows.query = server::checked_query(request.options.query);
    return rows;
  }
  const std::vector<server::ServerTable> tables = server::connect(rows.address, progress)->tables(progress);
  auto found = std::ranges::find(tables, wanted, &server::ServerTable::qualified_name);
  if (found == tables.end()) {
    Names names;
    for (const server::ServerTable& table : tables) names.push_back(table.short_name());
    // Trino can name a table outside the address's schema, where none was listed.
    if (rows.address.system == server::System::Trino && contains(wanted, '.') && !contains(names, wanted)) {
      return {rows.address, wanted, "SELECT * FROM " + server::dotted_sql_name(wanted)};
    }
    found =
        std::ranges::find(tables, choose_table(names, wanted, rows.address.text()), &server::ServerTable::short_name);
  }
  return {rows.address, found->short_name(), "SELECT * FROM " + found->sql};
}

void add_server_cell(CellGatherer& gatherer, std::string_view cell, server::CellType type) {
  const double number = server::is_numeric(type) ? server::number_in(cell) : blank;
  const bool is_exact = type == server::CellType::Integer || type == server::CellType::Decimal;
  if (is_blank(number) || (is_exact && std::abs(number) >= first_inexact_integer)) return gatherer.add_text(cell);
  gatherer.add_number(number);
}

RawTable read_from_server(const ReadRequest& request, const Progress& progress) {
  const ServerRows wanted = rows_wanted(request, progress);
  std::vector<server::ResultColumn> columns;
  std::optional<DatabaseRows> rows;
  server::Receiver receiver;
  receiver.columns = [&](const std::vector<server::ResultColumn>& found) {
    columns = found;
    Names header;
    for (const server::ResultColumn& column : columns) header.push_back(column.name);
    rows.emplace(request, wanted.address.text(), wanted.table, header, progress);
  };
  receiver.row = [&](server::Cells cells) {
    if (!rows->start_row()) return;
    for (std::size_t i = 0; i < cells.size(); ++i) add_server_cell((*rows)[i], cells[i].value_or(""), columns[i].type);
    rows->end_row();
  };
  if (request.extent == Extent::Start) receiver.most_rows = DatabaseRows::preview_rows + 1;
  server::connect(wanted.address, progress)->query(wanted.query, receiver, progress);
  return rows.value().finish();
}

std::optional<Source> link_if_wanted(const ReadRequest& request, const Progress& progress) {
  const Keeping keeping = server_schema().read(request.values).keeping;
  if (keeping == Keeping::Copy) return std::nullopt;
  if (address_in(request.locator).system == server::System::Odbc) {
    if (keeping == Keeping::Automatic) return std::nullopt;
    throw Refusal("Only a table on PostgreSQL or Trino can stay linked.", "server-rows", {copying_remedy()});
  }
  const ServerRows wanted = rows_wanted(request, progress);
  if (keeping == Keeping::Automatic && !request.options.sample && !is_too_long_to_copy(wanted, progress))
    return std::nullopt;
  return linked_source(wanted, request, progress);
}

}  // namespace

std::vector<TableEntry> tables_on_server(const std::filesystem::path& locator, const Progress& progress) {
  std::vector<TableEntry> entries;
  for (const server::ServerTable& table : server::connect(address_in(locator), progress)->tables(progress)) {
    entries.push_back({table.short_name(), table.is_view});
  }
  return entries;
}

Reader server_reader() {
  return {.recognises = [](const std::filesystem::path& locator) { return server::names_a_server(locator.native()); },
          .read = read_from_server,
          .link = link_if_wanted,
          .own_fields = server_schema().fields(),
          .takes_queries = true};
}

}  // namespace assay::reading
