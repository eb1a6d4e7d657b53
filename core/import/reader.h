#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/import/import.h"
#include "core/import/typing/typing.h"

/// What every kind of source has in common.
namespace assay::reading {

enum class Extent { Start, Whole };

/// A batch of rows holds about this many.
inline constexpr std::size_t cells_in_batch = 1 << 20;

struct RawTable;

struct ReadRequest {
  std::filesystem::path locator;
  Values values;                                         ///< from which a reader takes its own options
  ImportOptions options = import_schema().read(values);  ///< those that readers share
  Extent extent = Extent::Whole;                         ///< the start is as much as can be read at once
  bool keeps_text = false;                               ///< otherwise a column may come already parsed

  /// A reader that can read in batches hands each but the last to this, and returns the last.
  std::function<void(RawTable)> take_batch;
};

/// A table's cells under their names, before their types are decided.
struct RawTable {
  std::vector<RawColumn> columns;
  Origin origin;
  Values decided;  ///< the reader's guesses, and the table that it read
  Names notes;
  bool is_whole = true;
  Names tables;                     ///< those found among the cells, if there are several
  std::optional<Refusal> question;  ///< which of them is meant; only the start of the first was read
  std::size_t first_row = 0;        ///< of a batch
};

struct Reader {
  std::function<bool(const std::filesystem::path&)> recognises;

  /// Absent where a source does not name its tables.
  std::function<std::vector<TableEntry>(const std::filesystem::path&)> tables;

  /// Cells that have no column names of their own go through read_sheet().
  std::function<RawTable(const ReadRequest&, const Progress&)> read;

  /// For a source whose table may stay where it is. Nothing if it is to be read after all.
  std::function<std::optional<Source>(const ReadRequest&, const Progress&)> link;

  std::vector<Field> own_fields;
  bool reads_sheets = false;  ///< so the options for headers and totals apply
  bool takes_queries = false;
};

/// The registry. The first reader to recognise a locator takes it, and the last takes any.
const std::vector<Reader>& readers();
const Reader& reader_for(const std::filesystem::path& locator);

}  // namespace assay::reading
