#pragma once

#include <optional>

#include "core/import/csv/chunks.h"

namespace assay::reading {

/// A text file as rows of cells.
class CsvSheet : public Sheet {
 public:
  /// A separator that is not given is guessed from the rows at and below `header_line`.
  CsvSheet(TextFile file, std::optional<char> separator, std::size_t header_line, Chunking chunking);

  char separator() const { return separator_; }

  Origin origin() const override;
  Names notes() const override;
  Head head(const Region& region, std::size_t line) const override;
  std::unique_ptr<BlockStream> rows(const Region& region, std::size_t columns) const override;

 private:
  TextFile file_;
  char separator_;
  Chunking chunking_;
};

}  // namespace assay::reading
