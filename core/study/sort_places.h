#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <utility>
#include <vector>

#include "core/table/column.h"

namespace assay::study {

/// Stable. The keys are copied beside the places, so that the sort reads memory in order and has no branch to
/// mispredict.
template <class KeyOf>
void sort_places(Rows& places, KeyOf key_of) {
  using Entry = std::pair<decltype(key_of(Row{})), Row>;
  std::vector<Entry> entries;
  for (const Row place : places) entries.emplace_back(key_of(place), entries.size());
  boost::sort::pdqsort_branchless(entries.begin(), entries.end(), [](const Entry& one, const Entry& other) {
    return static_cast<bool>((one.first < other.first) | ((one.first == other.first) & (one.second < other.second)));
  });
  const Rows before = places;
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = before[entries[i].second];
}

}  // namespace assay::study
