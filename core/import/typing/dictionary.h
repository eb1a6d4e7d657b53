#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/table/column.h"

namespace assay::reading {

/// 96 bits of a text's XXH3 hash. Two of a billion texts share one with a chance of 1 in 10^11, so it stands for the
/// text, and a look-up need not wait for memory a second time to compare that.
struct Fingerprint {
  std::array<std::uint32_t, 3> bits{};

  bool operator==(const Fingerprint& other) const {
    return ((bits[0] ^ other.bits[0]) | (bits[1] ^ other.bits[1]) | (bits[2] ^ other.bits[2])) == 0;
  }
};

/// Text with its fingerprint, which any thread can work out beforehand.
class HashedText {
 public:
  explicit HashedText(std::string_view text);

  std::string_view text() const { return {start_, size_}; }
  const Fingerprint& fingerprint() const { return fingerprint_; }

 private:
  const char* start_;
  std::uint32_t size_;
  Fingerprint fingerprint_;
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
    Fingerprint fingerprint;
    Code code = blank_code;
  };

  void make_room(std::size_t more);
  Code find_or_add(const HashedText& text);

  std::vector<Slot> slots_;  ///< open addressing, with a power of two of them
  Names levels_;
  std::size_t text_bytes_ = 0;
};

}  // namespace assay::reading
