#pragma once

#include <cstdint>
#include <vector>

namespace assay {

/// Numbers 64-bit keys from 0, in order of first appearance.
class KeyIndex {
 public:
  std::uint32_t id_of(std::uint64_t key) {
    for (std::size_t at = home_of(key);; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].id == vacant) return insert(at, key);
      if (slots_[at].key == key) return slots_[at].id;
    }
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[home_of(key)]); }
  std::size_t size() const { return size_; }

  /// By id.
  std::vector<std::uint64_t> keys() const;

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t id = vacant;
  };

  std::size_t home_of(std::uint64_t key) const { return ((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits_); }
  std::uint32_t insert(std::size_t at, std::uint64_t key);

  int bits_ = 12;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << bits_);
  std::uint32_t size_ = 0;
};

}  // namespace assay
