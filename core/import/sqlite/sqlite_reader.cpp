#include "core/import/sqlite/sqlite_reader.h"

#include <fmt/ranges.h>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/signature.h"
#include "core/import/typing/dictionary.h"
#include "core/import/typing/verdict.h"
#include "core/sqlite/database.h"

namespace assay::reading {
namespace {

using sqlite::Storage;

constexpr std::size_t preview_rows = 1000;
constexpr std::size_t cells_between_checks = 1 << 16;

/// Short blobs are usually keys, and must stay distinct.
std::string blob_text(std::span<const std::byte> bytes) {
  constexpr std::size_t longest_key = 32;
  if (bytes.size() > longest_key) return fmt::format("[{} of binary data]", counted(bytes.size(), "byte"));
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  return fmt::format("x'{:02x}'", fmt::join(start, start + bytes.size(), ""));
}

/// SQLite lets any cell hold any type. A column is gathered as numbers until a cell is something else.
class CellGatherer {
 public:
  explicit CellGatherer(bool as_text) : is_text_(as_text) {}

  void add(const sqlite::Statement& row, int column) {
    switch (row.storage(column)) {
      case Storage::Null:
        return add_number(blank);
      case Storage::Integer:
        return add_integer(row.integer(column));
      case Storage::Real:
        return add_number(row.real(column));
      case Storage::Text:
        return add_text(row.text(column));
      case Storage::Blob:
        has_blobs_ = true;
        return add_text(blob_text(row.bytes(column)));
    }
  }

  std::size_t bytes() const {
    return (numbers_.capacity() + stored_.capacity()) * sizeof(double) + codes_.capacity() * sizeof(Code) +
           dictionary_.bytes();
  }
  std::size_t longest_text() const { return longest_text_; }

  RawColumn finish(const std::string& name, Names& notes) {
    if (has_blobs_) {
      notes.push_back(fmt::format("{} holds binary data, shown as hexadecimal or by its size.", in_quotes(name)));
    }
    if (has_invalid_text_) notes.push_back(fmt::format("{} has bytes that are not text, shown as �.", in_quotes(name)));
    if (is_text_) return {.name = name, .texts = take_texts()};
    const std::size_t values = numbers_.size() - static_cast<std::size_t>(std::ranges::count_if(numbers_, is_blank));
    return {.name = name,
            .parsed = Parsed{std::move(numbers_), {.plan = {.type = ColumnType::Number}, .values = values}}};
  }

 private:
  /// Never found in UTF-8, so it keeps the stored number 1.234 apart from the text 1.234, which may mean 1,234.
  static constexpr char stored_mark = '\xFF';

  Code code_of_number(double number) {
    if (is_blank(number)) return blank_code;
    const Code code = dictionary_.code_of(fmt::format("{}{}", stored_mark, number));
    stored_.resize(std::max(stored_.size(), static_cast<std::size_t>(code) + 1), blank);
    stored_[static_cast<std::size_t>(code)] = number;
    return code;
  }

  Texts take_texts() {
    Texts texts{std::move(codes_), dictionary_.take_levels(), std::move(stored_)};
    if (!texts.stored.empty()) texts.stored.resize(texts.levels.size(), blank);
    for (std::string& level : texts.levels) {
      if (level.starts_with(stored_mark)) level.erase(0, 1);
    }
    return texts;
  }

  void add_number(double number) {
    if (std::isinf(number)) return add_text(fmt::format("{}", number));  // to be noted as a word for missing
    if (is_text_) return codes_.push_back(code_of_number(number));
    numbers_.push_back(number);
  }

  void add_integer(std::int64_t integer) {
    const auto number = static_cast<double>(integer);
    if (std::abs(number) >= first_inexact_integer) return add_text(std::to_string(integer));
    add_number(number);
  }

  void add_text(std::string_view text) {
    if (text.empty()) return add_number(blank);
    longest_text_ = std::max(longest_text_, text.size());
    if (!std::exchange(is_text_, true)) {
      for (const double number : std::exchange(numbers_, {})) codes_.push_back(code_of_number(number));
    }
    const bool is_valid = valid_utf8_length(text) == text.size();
    has_invalid_text_ |= !is_valid;
    codes_.push_back(is_valid ? dictionary_.code_of(text) : dictionary_.code_of(repaired_utf8(text)));
  }

  bool is_text_;
  bool has_blobs_ = false;
  bool has_invalid_text_ = false;
  std::size_t longest_text_ = 0;
  std::vector<double> numbers_;
  std::vector<Code> codes_;
  Dictionary dictionary_;
  std::vector<double> stored_;  ///< by code
};

bool is_sqlite_file(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  constexpr std::string_view signature = "SQLite format 3\0"sv;
  return first_bytes(path, signature.size()) == signature;
}

/// Tables and views, in order of name.
std::vector<TableEntry> tables_in(const sqlite::Database& database) {
  database.trust_schema();
  // Shadow tables are the inner workings of a full-text or spatial index.
  sqlite::Statement rows = database.prepare(
      "SELECT name, type = 'view' FROM pragma_table_list WHERE schema = 'main' AND type != 'shadow' "
      "AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name COLLATE NOCASE");
  std::vector<TableEntry> tables;
  while (rows.step()) tables.push_back({repaired_utf8(rows.text(0)), rows.integer(1) != 0});
  return tables;
}

std::string choose_table(const std::vector<TableEntry>& tables, const std::string& wanted, const std::string& file) {
  if (tables.empty()) refuse("{} has no tables.", file);
  if (wanted.empty() && tables.size() == 1) return tables.front().name;
  Names names;
  std::vector<Remedy> remedies;
  for (const TableEntry& table : tables) {
    if (!wanted.empty() && ascii_lower(table.name) == ascii_lower(wanted)) return table.name;
    names.push_back(table.name);
    remedies.push_back({table.name, {{"table", table.name}}});
  }
  const std::string trouble = wanted.empty() ? "several tables" : "no table named " + in_quotes(wanted);
  throw Refusal(fmt::format("{} has {}. Choose from {}.", file, trouble, quoted_list(names, 100)), "table", remedies);
}

sqlite::Statement prepare_reading(const sqlite::Database& database, const std::string& sql, const std::string& file) {
  sqlite::Statement statement = database.prepare(sql);
  if (!statement.is_read_only() || statement.columns() == 0) {
    refuse_setting("query",
                   "{}: the query must be one that only reads, such as SELECT. Assay never changes a database.", file);
  }
  return statement;
}

RawTable read_database(const ReadRequest& request, const Progress& progress) {
  const ImportOptions& options = request.options;
  const std::string file = request.locator.string();
  const sqlite::Database database(request.locator, sqlite::Access::ReadOnly, progress);
  database.trust_schema();
  const bool has_query = !trimmed(options.query).empty();
  if (!has_query) database.allow_double_quoted_text();
  const std::string table = has_query ? "" : choose_table(tables_in(database), options.table, file);
  RawTable result{.origin = {.file = file}, .decided = {{"table", table}}};
  if (has_query && !options.table.empty()) {
    result.notes.push_back(fmt::format("The query is read, not the table {}.", in_quotes(options.table)));
  }
  sqlite::Statement rows =
      prepare_reading(database, has_query ? options.query : "SELECT * FROM " + sqlite::quoted_name(table), file);

  Names header;
  for (int column = 0; column < rows.columns(); ++column) header.push_back(repaired_utf8(rows.column_name(column)));
  const Names names = distinct_names(header, result.notes);
  std::vector<CellGatherer> gatherers;
  const bool has_missing_codes = std::ranges::any_of(options.missing, has_digit);
  for (const std::string& name : names) {
    gatherers.emplace_back(request.keeps_text || has_missing_codes ||
                           wanted_type(name, options) == ColumnType::Category);
  }

  std::size_t count = 0;
  for (; rows.step(); ++count) {
    result.is_whole = request.extent == Extent::Whole || count < preview_rows;
    if (!result.is_whole) break;
    TableSize size{.rows = count + 1};
    for (std::size_t column = 0; column < gatherers.size(); ++column) {
      gatherers[column].add(rows, static_cast<int>(column));
      size.bytes += gatherers[column].bytes();
      if (gatherers[column].longest_text() > longest_row_bytes) {
        refuse("{}, row {}: {} is longer than the limit of {} MB.", file, count + 1, in_quotes(names[column]),
               longest_row_megabytes);
      }
    }
    check_limits(file, size);
    if (count % (1 + cells_between_checks / names.size()) == 0) {
      progress.report(0, fmt::format("Read {}", counted(count, "row")));
    }
  }
  if (count == 0) refuse("{}: {} has no rows.", file, has_query ? "the query's result" : in_quotes(table));
  for (std::size_t i = 0; i < names.size(); ++i) result.columns.push_back(gatherers[i].finish(names[i], result.notes));
  return result;
}

}  // namespace

Reader sqlite_reader() {
  return {.recognises = is_sqlite_file,
          .tables = [](const std::filesystem::path& path) { return tables_in({path, sqlite::Access::ReadOnly}); },
          .read = read_database,
          .takes_queries = true};
}

}  // namespace assay::reading
