#include "core/import/csv/chunks.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/import/csv/quoting.h"
#include "core/import/limits.h"

namespace assay::reading {

ChunkReader::ChunkReader(const TextFile& file, const Layout& layout, Chunking chunking)
    : stream_(file), layout_(layout), chunking_(chunking) {
  stream_.fill(ahead_, layout.data_offset);
  ahead_.erase(0, layout.data_offset);
}

void ChunkReader::mark_totals(Chunk& chunk) {
  chunk.total_lines.clear();
  auto total = layout_.total_lines.lower_bound(line_);
  if (total == layout_.total_lines.end()) return;
  const std::size_t next_line = line_ + count_line_ends(chunk.text);
  for (; total != layout_.total_lines.end() && (*total < next_line || chunk.is_last); ++total) {
    chunk.total_lines.push_back(*total - line_);
  }
  line_ = next_line;
}

void ChunkReader::read(Chunk& chunk) {
  chunk.text.assign(ahead_);
  std::size_t length = 0;
  for (std::size_t size = chunking_.bytes; length == 0 && !has_ended_; size = std::min(2 * size, longest_row_bytes)) {
    stream_.fill(chunk.text, size + chunking_.tail_bytes);
    chunk.is_last = stream_.has_ended();
    length = chunk.is_last ? chunk.text.size()
                           : whole_rows_length(std::string_view(chunk.text).substr(0, size), layout_.separator);
    chunk.has_long_row = length == 0 && size >= longest_row_bytes;
    has_ended_ = chunk.is_last || chunk.has_long_row;
  }
  ahead_.assign(chunk.text, length);
  chunk.text.resize(length);
  mark_totals(chunk);
  chunk.is_first = bytes_given_ == 0;
  bytes_given_ += length;
  const auto share_given =
      static_cast<double>(bytes_given_ + 1) / static_cast<double>(bytes_given_ + ahead_.size() + 1);
  chunk.fraction_read = stream_.fraction_read() * share_given;
}

}  // namespace assay::reading
