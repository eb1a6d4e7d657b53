#pragma once

#include <optional>
#include <string_view>

#include "core/import/csv/text_stream.h"

namespace assay::reading {

/// What stops a file from being read. It is found in a chunk, and raised once the chunk's first line is known.
struct Fault {
  enum class Kind { Undecodable, UnclosedQuote, LongRow, ExtraCells };

  Kind kind;
  std::size_t line = 0;  ///< counted from 0
  std::size_t cells = 0;
  std::size_t expected_cells = 0;

  [[noreturn]] void raise(const TextFile& file, std::size_t first_line) const;
};

/// Where `text` stops being UTF-8, if it does.
std::optional<Fault> encoding_fault(std::string_view text);

}  // namespace assay::reading
