#include "core/attribution/journeys/journeys.h"

#include <fmt/format.h>

namespace assay::attribution {

std::size_t Journeys::entry_count() const {
  std::size_t count = 0;
  for (const Batch& batch : batches) count += batch.entries.size();
  return count;
}

TotalsList Grouping::pooled(std::span<const JourneyTotals> by_path) const {
  TotalsList by_group(count);
  for (std::size_t path = 0; path < by_path.size(); ++path) by_group[group_of[path]] += by_path[path];
  return by_group;
}

std::string path_in_words(Path path, const Names& channels) {
  std::string text;
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end) {
    while (end < path.size() && path[end] == path[begin]) ++end;
    if (begin > 0) text += " > ";
    text += channels[path[begin]];
    if (end - begin > 1) text += fmt::format(" × {}", end - begin);
  }
  return text;
}

}  // namespace assay::attribution
