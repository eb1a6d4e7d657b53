#pragma once

#include <string>

#include "core/import/csv/text_stream.h"

namespace assay::reading {

/// The size of the pieces in which a file is read, which never changes the table that comes of it.
struct Chunking {
  std::size_t bytes = 1 << 17;       ///< small enough for a chunk and its cells to stay in the processor's cache
  std::size_t tail_bytes = 1 << 14;  ///< the last chunk has at least this many, so that totals and footnotes are in it
};

/// Cuts text into chunks of whole rows, which can be split into cells side by side.
class ChunkReader : public BlockStream {
 public:
  ChunkReader(const TextFile& file, const Region& region, char separator, Chunking chunking)
      : stream_(file, region), separator_(separator), chunking_(chunking) {}

  bool has_ended() const override { return has_ended_; }
  void read(Block& block) override;
  void split(Block& block) const override;

 private:
  TextStream stream_;
  char separator_;
  Chunking chunking_;
  std::string ahead_;
  std::size_t bytes_given_ = 0;
  bool has_ended_ = false;
};

Fault long_row_fault();

/// Where `text` stops being UTF-8, if it does.
std::optional<Fault> encoding_fault(std::string_view text);

}  // namespace assay::reading
