#pragma once

#include <optional>
#include <vector>

#include "core/import/csv/data_rows.h"
#include "core/import/typing/dictionary.h"
#include "core/import/typing/survey.h"

namespace assay::reading {

inline constexpr std::size_t most_batches_in_wave = 32;

/// How to parse each column, or nothing for one that is not wanted.
using Plans = std::vector<std::optional<Plan>>;

/// One chunk's part of a column: its text for a category, or else its values.
struct Piece {
  std::vector<HashedText> texts;
  std::vector<double> values;
  std::vector<UtcOffset> offsets;  ///< as in Parsed
  Survey survey;
};

/// A chunk and what was parsed from it. Its lines and rows count from 0.
struct Batch {
  Chunk chunk;
  DataRows data;
  std::size_t lines = 0;
  std::vector<Piece> pieces;

  /// Reuses the memory of the pieces.
  void parse(const TextFile& file, const Layout& layout, const Plans& plans, const Names& declared_missing);
};

}  // namespace assay::reading
