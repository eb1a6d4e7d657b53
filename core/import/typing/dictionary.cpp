#include "core/import/typing/dictionary.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <utility>

namespace assay::reading {

HashedText::HashedText(std::string_view text) : start_(text.data()), size_(static_cast<std::uint32_t>(text.size())) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  fingerprint_ = {{static_cast<std::uint32_t>(hash.low64), static_cast<std::uint32_t>(hash.low64 >> 32),
                   static_cast<std::uint32_t>(hash.high64)}};
}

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
    std::size_t at = slot.fingerprint.bits[0] & mask;
    while (larger[at].code != blank_code) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

[[gnu::always_inline]] inline Code Dictionary::find_or_add(const HashedText& text) {
  if (text.text().empty()) return blank_code;
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = text.fingerprint().bits[0] & mask;
  for (; slots_[at].code != blank_code; at = (at + 1) & mask) {
    if (slots_[at].fingerprint == text.fingerprint()) return slots_[at].code;
  }
  slots_[at] = {text.fingerprint(), static_cast<Code>(levels_.size())};
  levels_.emplace_back(text.text());
  text_bytes_ += text.text().size();
  return slots_[at].code;
}

Code Dictionary::code_of(std::string_view text) {
  make_room(1);
  return find_or_add(HashedText(text));
}

void Dictionary::append_codes(std::span<const HashedText> texts, std::vector<Code>& codes) {
  constexpr std::size_t ahead = 24;
  make_room(texts.size());
  const std::size_t mask = slots_.size() - 1;
  const std::size_t first = codes.size();
  codes.resize(first + texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (i + ahead < texts.size()) __builtin_prefetch(&slots_[texts[i + ahead].fingerprint().bits[0] & mask]);
    codes[first + i] = find_or_add(texts[i]);
  }
}

Names Dictionary::take_levels() { return std::exchange(*this, {}).levels_; }

}  // namespace assay::reading
