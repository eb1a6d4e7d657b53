#pragma once

#include <string>
#include <vector>

#include "core/import/csv/layout.h"

namespace assay::reading {

/// The size of the pieces in which a file is read, which never changes the table that comes of it.
struct Chunking {
  std::size_t bytes = 1 << 17;       ///< small enough for a chunk and its cells to stay in the processor's cache
  std::size_t tail_bytes = 1 << 14;  ///< the last chunk has at least this many, so that totals and footnotes are in it
};

/// Whole rows of text.
struct Chunk {
  std::string text;
  bool is_first = false;
  bool is_last = false;
  bool has_long_row = false;             ///< the next row is past the limit, and there is no text
  double fraction_read = 0;              ///< of the file, with this chunk
  std::vector<std::size_t> total_lines;  ///< those of the layout, counted from this chunk's first
};

/// Cuts the rows below the header into chunks that can be parsed side by side.
class ChunkReader {
 public:
  ChunkReader(const TextFile& file, const Layout& layout, Chunking chunking);

  bool has_ended() const { return has_ended_; }

  /// Reuses the memory of `chunk`.
  void read(Chunk& chunk);

 private:
  void mark_totals(Chunk& chunk);

  TextStream stream_;
  const Layout& layout_;
  Chunking chunking_;
  std::string ahead_;
  std::size_t bytes_given_ = 0;
  std::size_t line_ = layout_.data_line;  ///< counted only as far as the last total
  bool has_ended_ = false;
};

}  // namespace assay::reading
