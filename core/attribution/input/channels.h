#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/settings.h"

namespace assay::attribution {

/// How the names in the data became channels.
struct ChannelMap {
  Names names;                   ///< largest first
  std::vector<Channel> of_name;  ///< for each name in the data; no_channel for an empty one
  std::vector<Member> members;
  std::vector<bool> droppable;  ///< by channel: dropped wherever a journey has another
};

/// Groups, pools and ranks the `names` by their `sizes`. Refuses more than channel_limit channels.
ChannelMap map_channels(const Names& names, std::span<const double> sizes, const Settings& settings, Names& notes);

/// The setting `groups`, after one more group. A name goes to the first group that holds it.
std::string with_group(const std::string& groups, const std::string& title, const Names& members);

/// Which of the `channels` a comma-separated `list` names. Refuses an item that names none, blaming `setting`.
std::vector<bool> channels_listed(std::string_view list, const Names& channels, const std::string& setting);

}  // namespace assay::attribution
