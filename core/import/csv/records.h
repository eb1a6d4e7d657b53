#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::reading {

/// Never found in UTF-8, and so the separator of a file with one column.
inline constexpr char no_separator = '\xFF';

/// One row as the file has it. Lines and offsets count from 0, at the start of the text that was split.
struct Record {
  std::uint32_t first_cell = 0;
  std::uint32_t size = 0;
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  bool only_first_is_quoted = false;
};

/// Text split into rows and cells, with the quoting undone.
class Records {
 public:
  /// Changes `text`, which must outlive the cells, and pads it so that a word can be read from any of them.
  Records(std::string& text, char separator, std::size_t row_limit = std::numeric_limits<std::size_t>::max());

  const std::vector<Record>& rows() const { return rows_; }

  /// Empty past the end of a short row.
  std::string_view cell(const Record& row, std::size_t column) const {
    if (column >= row.size) return "";
    const Span span = cells_[row.first_cell + column];
    return {text_ + span.begin, span.end - span.begin};
  }

  /// The line and offset that follow the last row.
  const Record& rest() const { return rest_; }

  /// The line of a quote that is never closed. The rows stop before it.
  std::optional<std::uint32_t> unclosed_quote() const { return unclosed_quote_; }

 private:
  struct Span {
    std::uint32_t begin;
    std::uint32_t end;
  };
  class Landmarks;

  std::uint32_t split_row(Landmarks& landmarks, std::uint32_t start);
  std::uint32_t add_cell_with_quote(Landmarks& landmarks, std::uint32_t start, std::uint32_t quote);

  char* text_ = nullptr;
  std::uint32_t size_ = 0;
  char separator_;
  std::vector<Span> cells_;
  std::vector<Record> rows_;
  Record rest_;
  std::uint32_t lines_ = 0;
  std::optional<std::uint32_t> unclosed_quote_;
};

}  // namespace assay::reading
