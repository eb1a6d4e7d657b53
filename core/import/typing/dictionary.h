#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/table/column.h"

namespace assay::reading {

/// Text with its hash, which any thread can work out beforehand.
class HashedText {
 public:
  explicit HashedText(std::string_view text);

  std::string_view text() const { return {start_, size_}; }
  std::uint32_t hash() const { return hash_; }

 private:
  const char* start_;
  std::uint32_t size_;
  std::uint32_t hash_;
};

/// Numbers distinct texts in order of first appearance. An empty text is a blank.
class Dictionary {
 public:
  Code code_of(std::string_view text);

  /// The same for many, and several times faster once the dictionary has outgrown the processor's cache.
  void append_codes(std::span<const HashedText> texts, std::vector<Code>& codes);

  /// Roughly the memory in use.
  std::size_t bytes() const {
    return text_bytes_ + levels_.size() * sizeof(std::string) + slots_.size() * sizeof(Slot);
  }

  /// Leaves the dictionary empty.
  Names take_levels();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Code code = blank_code;
  };

  void make_room(std::size_t more);
  void prefetch_level(std::uint32_t hash) const;
  Code find_or_add(const HashedText& text);

  std::vector<Slot> slots_;  ///< open addressing, with a power of two of them
  Names levels_;
  std::size_t text_bytes_ = 0;
};

}  // namespace assay::reading
