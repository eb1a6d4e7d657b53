#include "core/explore/distinct.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "core/base/statistics.h"
#include "core/base/vectorised.h"

namespace assay {
namespace {

/// One to one, so distinct numbers keep distinct hashes. A column's equal numbers have equal bits.
std::uint64_t hash_of(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number);
  const std::uint64_t mixed = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15;
  return (mixed ^ (mixed >> 29)) * 0xbf58476d1ce4e5b9;
}

/// Open addressing, kept sparse because a mispredicted second probe costs more than the larger table.
class HashSet {
 public:
  /// The hashes all share their first `skipped_bits`.
  explicit HashSet(int skipped_bits = 0) : skipped_bits_(skipped_bits) {}

  /// The hash of a blank marks an empty slot, and so is never counted.
  void insert(std::uint64_t hash) {
    std::size_t at = (hash << skipped_bits_) >> shift_;
    while (slots_[at] != hash) {
      if (slots_[at] == vacant_) {
        slots_[at] = hash;
        if (++size_ > slots_.size() / 4) grow();
        return;
      }
      at = (at + 1) & (slots_.size() - 1);
    }
  }

  std::size_t size() const { return size_; }

  void clear() {
    std::ranges::fill(slots_, vacant_);
    size_ = 0;
  }

 private:
  void grow() {
    std::vector<std::uint64_t> old(2 * slots_.size(), vacant_);
    old.swap(slots_);
    --shift_;
    size_ = 0;
    for (const std::uint64_t hash : old) {
      if (hash != vacant_) insert(hash);
    }
  }

  std::uint64_t vacant_ = hash_of(blank);
  int skipped_bits_;
  int shift_ = 64 - 12;
  std::vector<std::uint64_t> slots_ = std::vector(std::size_t{1} << 12, vacant_);
  std::size_t size_ = 0;
};

/// Gives up once the set would leave the processor's cache.
std::optional<std::size_t> count_few_distinct(std::span<const double> numbers) {
  constexpr std::size_t most = (1 << 16) - 1;
  HashSet seen;
  for (const double number : numbers) {
    seen.insert(hash_of(number));
    if (seen.size() > most) return std::nullopt;
  }
  return seen.size();
}

/// Deals the hashes into piles by their first bits, and counts each pile in a small set.
std::size_t count_many_distinct(std::span<const double> numbers) {
  constexpr int pile_bits = 9;
  std::array<std::size_t, (1 << pile_bits) + 1> starts{};
  for (const double number : numbers) ++starts[(hash_of(number) >> (64 - pile_bits)) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint64_t> dealt(numbers.size());
  auto next = starts;
  for (const double number : numbers) {
    const std::uint64_t hash = hash_of(number);
    dealt[next[hash >> (64 - pile_bits)]++] = hash;
  }
  std::size_t distinct = 0;
  HashSet seen(pile_bits);
  for (std::size_t pile = 0; pile + 1 < starts.size(); ++pile) {
    for (std::size_t i = starts[pile]; i < starts[pile + 1]; ++i) seen.insert(dealt[i]);
    distinct += seen.size();
    seen.clear();
  }
  return distinct;
}

[[gnu::always_inline]] inline double nearest_multiple(double number, double per_one) {
  constexpr double rounder = 0x1.8p52;  // adding this leaves no bits for a fraction
  return (number * per_one + rounder) - rounder;
}

/// Each number's place among the multiples from `first`, counting from 1, or 0 for a blank. False if one is no
/// multiple.
ASSAY_VECTORISED bool place_multiples(std::span<const double> numbers, double per_one, double first,
                                      std::int32_t* __restrict places) {
  std::size_t misfits = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double own = nearest_multiple(numbers[i], per_one);
    misfits += (own / per_one != numbers[i]) & !is_blank(numbers[i]) ? 1 : 0;
    places[i] = static_cast<std::int32_t>(own >= first ? own - first + 1 : 0);
  }
  return misfits == 0;
}

/// Counts and prices are whole multiples of a small unit, and are quickest to tick off on a list of those multiples.
std::optional<std::size_t> count_multiples(std::span<const double> numbers, double min, double max, double per_one) {
  const double first = nearest_multiple(min, per_one);
  const double span = nearest_multiple(max, per_one) - first;
  if (!(span >= 0 && span < std::min(4 * static_cast<double>(numbers.size()), 1e9))) return std::nullopt;
  std::vector<std::uint8_t> ticks(static_cast<std::size_t>(span) + 2);
  std::array<std::int32_t, 512> places;
  for (std::size_t begin = 0; begin < numbers.size(); begin += places.size()) {
    const std::span<const double> block = numbers.subspan(begin, std::min(places.size(), numbers.size() - begin));
    if (!place_multiples(block, per_one, first, places.data())) return std::nullopt;
    for (const std::int32_t place : std::span(places).first(block.size())) ticks[static_cast<std::size_t>(place)] = 1;
  }
  return static_cast<std::size_t>(std::count(ticks.begin() + 1, ticks.end(), 1));
}

}  // namespace

std::size_t count_distinct(std::span<const double> numbers, double min, double max) {
  for (const double per_one : {1, 100, 10'000}) {
    if (const auto count = count_multiples(numbers, min, max, per_one)) return *count;
  }
  const auto few = count_few_distinct(numbers);
  return few ? *few : count_many_distinct(numbers);
}

}  // namespace assay
