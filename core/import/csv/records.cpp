#include "core/import/csv/records.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>

#include "core/base/text.h"
#include "core/import/csv/quoting.h"

namespace assay::reading {
namespace {

constexpr std::uint32_t block_bytes = 64;

/// A bit for each separator, quote and line end in a block. Every x86-64 processor has SSE2.
std::uint64_t landmarks_in(const char* block, char separator) {
  std::uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
  for (std::uint32_t at = 0; at < block_bytes; at += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + at));
    const auto equal = [&](char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); };
    const __m128i found =
        _mm_or_si128(_mm_or_si128(equal(separator), equal('"')), _mm_or_si128(equal('\n'), equal('\r')));
    bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(found)) << at;
  }
#else
  for (std::uint32_t at = 0; at < block_bytes; ++at) {
    const char c = block[at];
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

}  // namespace

/// Visits the separators, quotes and line ends in turn. The text ends in a line end, so there is always one more.
class Records::Landmarks {
 public:
  Landmarks(const char* text, char separator)
      : text_(text), separator_(separator), bits_(landmarks_in(text, separator)) {}

  std::uint32_t next() {
    while (bits_ == 0) bits_ = landmarks_in(text_ + (block_ += block_bytes), separator_);
    const std::uint32_t at = block_ + static_cast<std::uint32_t>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return at;
  }

  void skip_past(std::uint32_t at) {
    if (at >= block_ + block_bytes) bits_ = landmarks_in(text_ + (block_ = at), separator_);
    bits_ &= ~std::uint64_t{1} << (at - block_);
  }

 private:
  const char* text_;
  char separator_;
  std::uint32_t block_ = 0;
  std::uint64_t bits_;
};

/// Returns where the cell ends.
std::uint32_t Records::add_cell_with_quote(Landmarks& landmarks, std::uint32_t start, std::uint32_t quote) {
  const std::string_view text(text_, size_);
  if (!opens_cell(text.substr(start), quote - start, separator_)) {
    std::uint32_t end = quote;
    while (text_[end] == '"') end = landmarks.next();
    cells_.push_back({start, end});
    return end;
  }
  const QuotedCell quoted = find_quoted_cell(text, quote, separator_);
  if (quoted.form == QuotedCell::Form::Unclosed || quoted.form == QuotedCell::Form::Broken) {
    unclosed_quote_ = lines_;
    return size_ - 1;
  }
  const auto end = static_cast<std::uint32_t>(quoted.end);
  lines_ += static_cast<std::uint32_t>(count_line_ends(text.substr(quote, end - quote)));
  landmarks.skip_past(end);
  char* close = text_ + quoted.close;
  if (quoted.has_doubled_quotes) close = undouble_quotes(text_ + quote + 1, close);
  cells_.push_back(quoted.form == QuotedCell::Form::Literal
                       ? Span{start, end}
                       : Span{quote + 1, static_cast<std::uint32_t>(close - text_)});
  return end;
}

/// Returns where the next row starts.
inline std::uint32_t Records::split_row(Landmarks& landmarks, std::uint32_t start) {
  Record row{.first_cell = static_cast<std::uint32_t>(cells_.size()), .line = lines_, .offset = start};
  const char* const text = text_;
  const char separator = separator_;
  std::uint32_t end = 0;
  do {
    end = landmarks.next();
    if (text[end] == '"') [[unlikely]] {
      end = add_cell_with_quote(landmarks, start, end);
      if (unclosed_quote_) return size_;
      row.only_first_is_quoted = start == row.offset;
    } else {
      cells_.push_back({start, end});
    }
    start = end + 1;
  } while (text[end] == separator);

  row.size = static_cast<std::uint32_t>(cells_.size()) - row.first_cell;
  rows_.push_back(row);
  ++lines_;
  return text[end] == '\r' && text[start] == '\n' ? landmarks.next() + 1 : start;
}

Records::Records(std::string& text, char separator, std::size_t row_limit) : separator_(separator) {
  if (!text.empty() && !is_line_end(text.back())) text += '\n';
  size_ = static_cast<std::uint32_t>(text.size());
  text_ = text.append(block_bytes, '\0').data();
  cells_.reserve(size_ / 4);
  Landmarks landmarks(text_, separator);
  while (rest_.offset < size_ && rows_.size() < row_limit) {
    const std::uint32_t next = split_row(landmarks, rest_.offset);
    if (unclosed_quote_) break;
    rest_.line = lines_;
    rest_.offset = next;
  }
}

}  // namespace assay::reading
