#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/refusal.h"
#include "core/base/schema.h"
#include "core/server/link.h"
#include "core/table/table.h"

namespace assay {

namespace reading {
struct RawTable;
}

/// A file as it was read. A project keeps all of it, and so opens without the file.
struct Source {
  std::string path;
  Values options;  ///< the user's choices, by the keys of import_fields()
  Values decided;  ///< the same keys, with every guess filled in
  Table table;
  Names notes;
  std::optional<ServerLink> link;  ///< for a table that stays on its server

  bool operator==(const Source&) const = default;
};

struct TableEntry {
  std::string name;
  bool is_view = false;
};

/// The choices of every reader: the flags of each command that takes a file.
const std::vector<Field>& import_fields();

/// Those that apply to this file.
std::vector<Field> import_fields_for(const std::filesystem::path& path);

/// The tables that a source names, in order. Those within a text file are found only by reading it.
std::vector<TableEntry> list_tables(const std::filesystem::path& path, const Progress& progress = {});

/// Reads with the reader that recognises the file. What is ambiguous is a Refusal with remedies.
Source import_file(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});

/// A table's cells, read once and kept as text, for work that needs both the text and one or more typings of it.
class SourceCells {
 public:
  explicit SourceCells(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});
  explicit SourceCells(reading::RawTable raw);

  /// The rows and column names that import_file() gives, with every cell as it was typed.
  const Table& as_typed() const { return text_; }

  /// What import_file() gives. The options that settle rows and names must be those that the cells were read with.
  Source import(const Values& options, const Progress& progress = {}) const;

 private:
  Table text_;
  std::shared_ptr<const reading::RawTable> raw_;  ///< without the cells that `text_` holds exactly
};

struct BatchPlace {
  std::size_t first_row = 0;
  bool is_last = false;
};

/// Gives a table's cells a batch at a time, so that memory never holds more. It starts again from the first row if a
/// text file turns out to be in another encoding.
void read_in_batches(const std::filesystem::path& path, const Values& options,
                     const std::function<void(const SourceCells&, const BatchPlace&)>& take,
                     const Progress& progress = {});

}  // namespace assay
