#pragma once

#include <string>
#include <unordered_map>

#include "core/attribution/journeys/journeys.h"

namespace assay::attribution {

/// Finds the channels that another table names, whatever their case and punctuation, and through any grouping.
class ChannelFinder {
 public:
  ChannelFinder(const Names& channels, const std::vector<Member>& members);

  /// A channel is all of itself.
  const Member* find(const std::string& name) const;

  /// The column that names the most channels, or null if none names any.
  const Column* naming_column(const std::vector<Column>& columns) const;

 private:
  std::unordered_map<std::string, Member> exact_;
  std::unordered_map<std::string, Member> loose_;
};

}  // namespace assay::attribution
