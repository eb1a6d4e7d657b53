#include "core/import/typing/dictionary.h"

#include <xxhash.h>

#include <bit>
#include <utility>

namespace assay::reading {

HashedText::HashedText(std::string_view text)
    : start_(text.data()),
      size_(static_cast<std::uint32_t>(text.size())),
      hash_(static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size()))) {}

void Dictionary::make_room(std::size_t more) {
  const std::size_t most_levels = levels_.size() + more;
  // Room that is never written to costs no memory, and a large step saves moving the levels.
  if (most_levels > levels_.capacity()) levels_.reserve(3 * levels_.size() + more);
  const std::size_t needed = most_levels * 3 / 2 + 1;
  if (needed <= slots_.size()) return;

  std::vector<Slot> larger(std::bit_ceil(needed));
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.code == blank_code) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].code != blank_code) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

inline Code Dictionary::find_or_add(const HashedText& text) {
  if (text.text().empty()) return blank_code;
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = text.hash() & mask;
  for (; slots_[at].code != blank_code; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.hash == text.hash() && levels_[static_cast<std::size_t>(slot.code)] == text.text()) return slot.code;
  }
  slots_[at] = {text.hash(), static_cast<Code>(levels_.size())};
  levels_.emplace_back(text.text());
  text_bytes_ += text.text().size();
  return slots_[at].code;
}

inline void Dictionary::prefetch_level(std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].code != blank_code && slots_[at].hash != hash) at = (at + 1) & mask;
  const std::string* level = levels_.data() + std::max(slots_[at].code, 0);
  __builtin_prefetch(level);
  __builtin_prefetch(reinterpret_cast<const char*>(level + 1) - 1);  // a string may straddle two cache lines
}

Code Dictionary::code_of(std::string_view text) {
  make_room(1);
  return find_or_add(HashedText(text));
}

void Dictionary::append_codes(std::span<const HashedText> texts, std::vector<Code>& codes) {
  constexpr std::size_t ahead = 16;
  constexpr std::size_t levels_in_cache = 10'000;
  make_room(texts.size());
  const std::size_t mask = slots_.size() - 1;
  const bool is_large = levels_.size() > levels_in_cache;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    // A look-up misses the cache twice, at the slot and then at its level, so both are fetched early.
    if (is_large && i + 2 * ahead < texts.size()) {
      __builtin_prefetch(&slots_[texts[i + 2 * ahead].hash() & mask]);
      prefetch_level(texts[i + ahead].hash());
    }
    codes.push_back(find_or_add(texts[i]));
  }
}

Names Dictionary::take_levels() { return std::exchange(*this, {}).levels_; }

}  // namespace assay::reading
