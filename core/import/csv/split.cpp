#include "core/import/csv/split.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>

#include "core/base/text.h"
#include "core/import/csv/quoting.h"
#include "core/import/sheet/head.h"

namespace assay::reading {
namespace {

constexpr std::uint32_t window_bytes = 64;

/// A bit for each separator, quote and line end in a window of text. Every x86-64 processor has SSE2.
std::uint64_t delimiters_in(const char* window, char separator) {
  std::uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
  for (std::uint32_t at = 0; at < window_bytes; at += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(window + at));
    const auto equal = [&](char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); };
    const __m128i found =
        _mm_or_si128(_mm_or_si128(equal(separator), equal('"')), _mm_or_si128(equal('\n'), equal('\r')));
    bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(found)) << at;
  }
#else
  for (std::uint32_t at = 0; at < window_bytes; ++at) {
    const char c = window[at];
    bits |= static_cast<std::uint64_t>((c == separator) | (c == '"') | (c == '\n') | (c == '\r')) << at;
  }
#endif
  return bits;
}

/// Undoubles quotes in place, and returns the new end.
char* undouble_quotes(char* begin, const char* end) {
  char* out = begin;
  for (const char* in = begin; in < end; in += *in == '"' ? 2 : 1) *out++ = *in;
  return out;
}

/// Visits the separators, quotes and line ends in turn. The text ends in a line end, so there is always one more.
class Delimiters {
 public:
  Delimiters(const char* text, char separator)
      : text_(text), separator_(separator), bits_(delimiters_in(text, separator)) {}

  std::uint32_t next() {
    while (bits_ == 0) bits_ = delimiters_in(text_ + (window_ += window_bytes), separator_);
    const std::uint32_t at = window_ + static_cast<std::uint32_t>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return at;
  }

  void skip_past(std::uint32_t at) {
    if (at >= window_ + window_bytes) bits_ = delimiters_in(text_ + (window_ = at), separator_);
    bits_ &= ~std::uint64_t{1} << (at - window_);
  }

 private:
  const char* text_;
  char separator_;
  std::uint32_t window_ = 0;
  std::uint64_t bits_;
};

class Splitter {
 public:
  Splitter(Block& block, std::uint32_t size, char separator) : block_(block), size_(size), separator_(separator) {}

  void split(std::size_t row_limit) {
    cells_.reserve(size_ / 4);
    Delimiters delimiters(text_, separator_);
    while (block_.rest.offset < size_ && block_.rows.size() < row_limit) {
      const std::uint32_t next = split_row(delimiters, block_.rest.offset);
      if (block_.fault) break;
      block_.rest = {.line = lines_, .offset = next};
    }
    block_.cells = std::move(cells_);
  }

 private:
  /// Returns where the cell ends.
  [[gnu::noinline]] std::uint32_t add_cell_with_quote(Delimiters& delimiters, std::uint32_t start,
                                                      std::uint32_t quote) {
    const std::string_view text(text_, size_);
    if (!opens_cell(text.substr(start), quote - start, separator_)) {
      std::uint32_t end = quote;
      while (text_[end] == '"') end = delimiters.next();
      cells_.push_back({start, end});
      return end;
    }
    const QuotedCell quoted = find_quoted_cell(text, quote, separator_);
    if (quoted.form == QuotedCell::Form::Unclosed || quoted.form == QuotedCell::Form::Broken) {
      block_.fault = {lines_, "a cell opens with a quote that is never closed. Close or remove it."};
      return size_ - 1;
    }
    const auto end = static_cast<std::uint32_t>(quoted.end);
    lines_ += static_cast<std::uint32_t>(count_line_ends(text.substr(quote, end - quote)));
    delimiters.skip_past(end);
    char* close = text_ + quoted.close;
    if (quoted.has_doubled_quotes) close = undouble_quotes(text_ + quote + 1, close);
    cells_.push_back(quoted.form == QuotedCell::Form::Literal
                         ? Block::Span{start, end}
                         : Block::Span{quote + 1, static_cast<std::uint32_t>(close - text_)});
    return end;
  }

  /// Returns where the next row starts.
  [[gnu::flatten]] std::uint32_t split_row(Delimiters& delimiters, std::uint32_t start) {
    Record row{.first_cell = static_cast<std::uint32_t>(cells_.size()), .line = lines_, .offset = start};
    const char* const text = text_;
    const char separator = separator_;
    std::uint32_t end = 0;
    do {
      end = delimiters.next();
      if (text[end] == '"') [[unlikely]] {
        end = add_cell_with_quote(delimiters, start, end);
        if (block_.fault) return size_;
        row.only_first_is_quoted = start == row.offset;
      } else {
        cells_.push_back({start, end});
      }
      start = end + 1;
    } while (text[end] == separator);

    row.size = static_cast<std::uint32_t>(cells_.size()) - row.first_cell;
    block_.rows.push_back(row);
    ++lines_;
    return text[end] == '\r' && text[start] == '\n' ? delimiters.next() + 1 : start;
  }

  Block& block_;
  char* text_ = block_.text.data();
  std::uint32_t size_;
  char separator_;
  std::vector<Block::Span> cells_;
  std::uint32_t lines_ = 0;
};

}  // namespace

void split_cells(Block& block, char separator, std::size_t row_limit) {
  std::string& text = block.text;
  if (!text.empty() && !is_line_end(text.back())) text += '\n';
  const auto size = static_cast<std::uint32_t>(text.size());
  text.append(window_bytes, '\0');
  Splitter(block, size, separator).split(row_limit);
}

Block split_head(std::string_view text, char separator) {
  Block block{.text = std::string(text)};
  split_cells(block, separator, most_head_rows + 1);
  return block;
}

}  // namespace assay::reading
