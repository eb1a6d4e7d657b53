#include "core/import/csv/chunks.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/import/csv/quoting.h"
#include "core/import/csv/split.h"
#include "core/import/limits.h"

namespace assay::reading {

Fault long_row_fault() {
  return {.problem = fmt::format("the row is longer than the limit of {} MB. It may hold a quote that is never closed.",
                                 longest_row_megabytes)};
}

std::optional<Fault> encoding_fault(std::string_view text) {
  const std::size_t valid = valid_utf8_length(text);
  if (valid == text.size()) return std::nullopt;
  return Fault{.line = count_line_ends(text.substr(0, valid)), .is_undecodable = true};
}

void ChunkReader::read(Block& block) {
  block = {.text = std::move(block.text)};
  block.text.assign(ahead_);
  std::size_t length = 0;
  for (std::size_t size = chunking_.bytes; length == 0 && !has_ended_; size = std::min(2 * size, longest_row_bytes)) {
    stream_.fill(block.text, size + chunking_.tail_bytes);
    block.is_last = stream_.has_ended();
    length =
        block.is_last ? block.text.size() : whole_rows_length(std::string_view(block.text).substr(0, size), separator_);
    if (length == 0 && size >= longest_row_bytes) block.fault = long_row_fault();
    has_ended_ = block.is_last || block.fault;
  }
  ahead_.assign(block.text, length);
  block.text.resize(length);
  bytes_given_ += length;
  const auto share_given =
      static_cast<double>(bytes_given_ + 1) / static_cast<double>(bytes_given_ + ahead_.size() + 1);
  block.fraction_read = stream_.fraction_read() * share_given;
}

void ChunkReader::split(Block& block) const {
  if (!block.fault) block.fault = encoding_fault(block.text);
  if (!block.fault) split_cells(block, separator_);
}

}  // namespace assay::reading
