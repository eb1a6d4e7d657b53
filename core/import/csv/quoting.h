#pragma once

#include <string>
#include <string_view>

/// Where quoted cells start and end. Cutting a file into chunks and splitting a chunk into cells both come here, and
/// so cannot disagree.
namespace assay::reading {

/// A quote is special only at the start of a cell, after any spaces. `text` starts at the start of a row.
bool opens_cell(std::string_view text, std::size_t quote, char separator);

struct QuotedCell {
  enum class Form {
    Proper,
    Loose,     ///< in quotes, with others inside that are not doubled: "He said "hi" twice"
    Literal,   ///< the quotes are part of the text: "Big" Al
    Unclosed,  ///< the text ends first
    Broken,    ///< it runs over a line end, and is not closed properly
  };

  Form form = Form::Proper;
  std::size_t close = 0;  ///< the closing quote, if there is one
  std::size_t end = 0;    ///< the separator or line end that follows
  bool has_doubled_quotes = false;
};

QuotedCell find_quoted_cell(std::string_view text, std::size_t open, char separator);

/// The length of the whole rows at the start of `text`.
std::size_t whole_rows_length(std::string_view text, char separator);

}  // namespace assay::reading
