#include "core/prepare/lost_columns.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace assay {
namespace {

using LetterPairs = std::set<std::string>;

/// Without case, spaces or punctuation, so that "Order Date" and "order_date" have the same.
LetterPairs letter_pairs(const std::string& name) {
  std::string letters = case_folded(name);
  std::erase_if(letters, [](char letter) { return !is_in_word(letter); });
  letters = " " + letters + " ";
  LetterPairs pairs;
  for (std::size_t i = 0; i + 1 < letters.size(); ++i) pairs.insert(letters.substr(i, 2));
  return pairs;
}

/// Dice's coefficient, from 0 to 1.
double resemblance(const LetterPairs& one, const LetterPairs& other) {
  const auto shared = std::ranges::count_if(one, [&](const std::string& pair) { return other.contains(pair); });
  return 2 * static_cast<double>(shared) / static_cast<double>(one.size() + other.size());
}

struct UnmatchedColumn {
  const Column* column;
  std::size_t place;
  LetterPairs pairs;
};

std::vector<UnmatchedColumn> only_in(const Table& table, const Table& other) {
  std::vector<UnmatchedColumn> unmatched;
  for (std::size_t place = 0; place < table.columns().size(); ++place) {
    const Column& column = table.columns()[place];
    if (!other.find(column.name())) unmatched.push_back({&column, place, letter_pairs(column.name())});
  }
  return unmatched;
}

struct Pairing {
  double score;
  std::size_t lost;
  std::size_t added;
};

}  // namespace

ColumnChanges compare_columns(const Table& before, const Table& after) {
  constexpr double convincing = 0.5;
  const std::vector<UnmatchedColumn> lost = only_in(before, after);
  const std::vector<UnmatchedColumn> added = only_in(after, before);
  ColumnChanges changes;
  for (const UnmatchedColumn& each : lost) changes.lost.push_back({.name = each.column->name()});
  for (const UnmatchedColumn& each : added) changes.added.push_back(each.column->name());

  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i < lost.size(); ++i) {
    for (std::size_t j = 0; j < added.size(); ++j) {
      const bool stands_in = lost[i].place == added[j].place && lost[i].column->type() == added[j].column->type();
      const double score = resemblance(lost[i].pairs, added[j].pairs) + (stands_in ? convincing : 0);
      if (score >= convincing) pairings.push_back({score, i, j});
    }
  }
  std::ranges::stable_sort(pairings, std::greater(), &Pairing::score);
  std::set<std::size_t> claimed;
  for (const Pairing& pairing : pairings) {
    std::string& likely = changes.lost[pairing.lost].likely;
    if (likely.empty() && claimed.insert(pairing.added).second) likely = changes.added[pairing.added];
  }
  return changes;
}

}  // namespace assay
