#include "core/project/part_file.h"

#include <xxhash.h>

#include <array>
#include <fstream>

#include "core/base/stored_checks.h"

namespace assay {
namespace {

constexpr std::int64_t application_id = 0x41535359;  // "ASSY"
constexpr std::size_t piece_size = std::size_t{8} << 20;
constexpr std::string_view parts_table =
    "CREATE TABLE part (name TEXT, piece INTEGER, pieces INTEGER, checksum INTEGER, bytes BLOB, UNIQUE (name, piece))";

std::int64_t checksum_of(const std::string& name, std::int64_t piece, std::int64_t pieces,
                         std::span<const std::byte> bytes) {
  const std::string place = fmt::format("{} {} {}", name, piece, pieces);
  return static_cast<std::int64_t>(
      XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(place.data(), place.size())));
}

std::int64_t first_integer(const sqlite::Database& database, std::string_view sql) {
  sqlite::Statement query = database.prepare(sql);
  return query.step() ? query.integer(0) : 0;
}

}  // namespace

PartFile::PartFile(const std::filesystem::path& path, sqlite::Access access, const Progress& progress,
                   const std::string& label, Journal journal)
    : database_(path, access, progress, label), progress_(progress) {
  if (access == sqlite::Access::ReadOnly) {
    check_format();
    return;
  }
  if (journal == Journal::InMemory) database_.execute("PRAGMA journal_mode = MEMORY");
  database_.execute("BEGIN IMMEDIATE");
  if (first_integer(database_, "PRAGMA application_id") != application_id) {
    database_.execute(fmt::format("PRAGMA application_id = {}; {}", application_id, parts_table));
  }
}

bool PartFile::is_one(const std::filesystem::path& path) {
  constexpr std::size_t id_offset = 68;
  std::array<char, id_offset + 4> header{};
  std::ifstream(path, std::ios::binary).read(header.data(), header.size());
  const std::string_view start(header.data(), header.size());
  return start.starts_with("SQLite format 3") && start.ends_with("ASSY");
}

void PartFile::check_format() const {
  if (version() > format_version) {
    throw stored::NewerFormat(
        fmt::format("Its format is {}, and this version reads up to {}.", version(), format_version));
  }
  stored::require(version() >= 1, "format number");
  // Anything but our own plain table, such as a view of that name, could run the file's own SQL.
  sqlite::Statement definition = database_.prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL");
  stored::require(definition.step() && definition.text(0) == parts_table && !definition.step(), "table of parts");
}

int PartFile::version() const { return static_cast<int>(first_integer(database_, "PRAGMA user_version")); }

bool PartFile::contains(const std::string& name) const {
  sqlite::Statement query = database_.prepare("SELECT 1 FROM part WHERE name = ?");
  query.bind(0, name);
  return query.step();
}

Bytes PartFile::read(const std::string& name) const {
  sqlite::Statement query = database_.prepare("SELECT pieces, checksum, bytes FROM part WHERE name = ? ORDER BY piece");
  query.bind(0, name);
  Bytes whole;
  for (std::int64_t piece = 0, pieces = 1; piece < pieces; ++piece) {
    progress_.check();
    if (!query.step()) refuse("A part of it is missing.");
    pieces = query.integer(0);
    const auto bytes = query.bytes(2);
    if (query.integer(1) != checksum_of(name, piece, pieces, bytes))
      refuse("A part of it does not match its checksum.");
    append(whole, bytes);
  }
  return whole;
}

void PartFile::write(const std::string& name, std::span<const std::byte> bytes) {
  erase(name);
  sqlite::Statement insert = database_.prepare("INSERT INTO part VALUES (?, ?, ?, ?, ?)");
  const auto pieces = static_cast<std::int64_t>(bytes.size() / piece_size + 1);
  for (std::int64_t piece = 0; piece < pieces; ++piece) {
    progress_.check();
    const auto next = bytes.first(std::min(piece_size, bytes.size()));
    bytes = bytes.subspan(next.size());
    insert.bind(0, name);
    insert.bind(1, piece);
    insert.bind(2, pieces);
    insert.bind(3, checksum_of(name, piece, pieces, next));
    insert.bind(4, next);
    insert.step();
    insert.reset();
  }
}

void PartFile::erase(const std::string& name) {
  sqlite::Statement removal = database_.prepare("DELETE FROM part WHERE name = ?");
  removal.bind(0, name);
  removal.step();
}

void PartFile::commit(const std::set<std::string>& kept) {
  Names unused;
  for (sqlite::Statement names = database_.prepare("SELECT DISTINCT name FROM part"); names.step();) {
    if (std::string name(names.text(0)); !kept.contains(name)) unused.push_back(std::move(name));
  }
  for (const std::string& name : unused) erase(name);
  database_.execute(fmt::format("PRAGMA user_version = {}; COMMIT", format_version));
}

}  // namespace assay
