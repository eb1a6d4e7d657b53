#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/reader.h"

/// Rows of cells in which nothing says where a table starts or ends, as in a text file or a worksheet.
namespace assay::reading {

/// Consecutive rows. Offsets are the sheet's own way to find a row again, such as bytes of text or row numbers.
struct Region {
  std::size_t begin = 0;
  std::size_t end = std::numeric_limits<std::size_t>::max();
  std::size_t first_line = 1;
};

/// Thrown on meeting bytes that are not text in the sheet's encoding, for its reader to try another.
struct Undecodable {
  std::size_t line = 0;
};

/// What stops a sheet from being read. It is found in a block, and raised once the block's first line is known.
struct Fault {
  std::size_t line = 0;  ///< counted from 0
  std::string problem;
  bool is_undecodable = false;

  [[noreturn]] void raise(const std::string& file, std::size_t first_line) const;
};

/// One row as the sheet has it. Its line and offset count from 0, at the start of its block.
struct Record {
  std::uint32_t first_cell = 0;
  std::uint32_t size = 0;
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  bool only_first_is_quoted = false;
};

/// Some whole rows of cells, in UTF-8.
struct Block {
  struct Span {
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::string text;  ///< holds the cells, and eight bytes after the last, so that a word can be read from any
  std::vector<Span> cells;
  std::vector<Record> rows;
  Record rest;                 ///< the line and offset that follow the last row
  std::optional<Fault> fault;  ///< the rows stop before it
  bool is_last = false;
  double fraction_read = 0;  ///< of the sheet, with this block

  /// Empty past the end of a short row.
  std::string_view cell(const Record& row, std::size_t column) const {
    if (column >= row.size) return "";
    const Span span = cells[row.first_cell + column];
    return {text.data() + span.begin, span.end - span.begin};
  }
};

/// Gives a region's rows in order. The last block holds any totals and footnotes whole.
class BlockStream {
 public:
  virtual ~BlockStream() = default;

  virtual bool has_ended() const = 0;

  /// Replaces `block`, whose memory it may reuse.
  virtual void read(Block& block) = 0;

  /// Whatever work on a block can be left to other threads, side by side with read().
  virtual void split(Block& /*block*/) const {}
};

/// The top of a region.
struct Head {
  Block block;               ///< enough rows to find a header among
  Region region;             ///< which the block starts
  std::size_t top_line = 1;  ///< the first with any content, which may be above the block
  std::string top_text;
};

class Sheet {
 public:
  virtual ~Sheet() = default;

  virtual Origin origin() const = 0;

  /// On how the cells were read.
  virtual Names notes() const { return {}; }

  /// From the first row with any content, or from `line` if that is later. Refuses an empty region.
  virtual Head head(const Region& region, std::size_t line) const = 0;

  /// `columns` is a hint for the size of blocks.
  virtual std::unique_ptr<BlockStream> rows(const Region& region, std::size_t columns) const = 0;
};

/// Finds the sheet's tables, and gives the chosen one without its titles, units, totals and footnotes.
RawTable read_sheet(const Sheet& sheet, const ReadRequest& request, const Progress& progress);

}  // namespace assay::reading
