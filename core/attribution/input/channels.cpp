#include "core/attribution/input/channels.h"

#include <algorithm>
#include <unordered_map>

#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

std::size_t find_unquoted(std::string_view text, char mark) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with(is_quoted ? "”" : "“")) is_quoted = !is_quoted;
    if (text[i] == mark && !is_quoted) return i;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> each_group(std::string_view groups) {
  std::vector<std::string_view> found;
  while (!groups.empty()) {
    const std::size_t end = std::min(find_unquoted(groups, ';'), groups.size());
    if (const std::string_view group = trimmed(groups.substr(0, end)); !group.empty()) found.push_back(group);
    groups.remove_prefix(std::min(end + 1, groups.size()));
  }
  return found;
}

std::vector<Member> members_of(const Names& names, std::span<const double> sizes, const ChannelMap& map) {
  std::vector<double> totals(map.names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) totals[map.of_name[i]] += sizes[i];
  }
  std::vector<Member> members;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Channel channel = map.of_name[i];
    if (names[i].empty() || names[i] == map.names[channel]) continue;
    members.push_back({names[i], channel, share_of(sizes[i], totals[channel])});
  }
  return members;
}

/// Renames the members of each group. A name goes to the first group that matches it.
Names grouped(const Names& names, std::string_view groups, Names& notes) {
  Names renamed = names;
  std::vector<bool> taken(names.size());
  for (const std::string_view group : each_group(groups)) {
    const std::size_t equals = find_unquoted(group, '=');
    const std::string_view title = bare_name(group.substr(0, equals));
    if (equals == std::string_view::npos || title.empty()) {
      refuse_setting("groups", "{} is not a group. Write each as “Social = Facebook, Instagram”.", in_quotes(group));
    }
    const std::vector<bool> listed = channels_listed(group.substr(equals + 1), names, "groups");
    Names members;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!listed[i] || taken[i]) continue;
      taken[i] = true;
      renamed[i] = title;
      members.push_back(names[i]);
    }
    if (!members.empty()) notes.push_back(fmt::format("{} stands for {}.", in_quotes(title), quoted_list(members)));
  }
  return renamed;
}

Names largest_first(const Names& names, std::span<const double> sizes) {
  std::unordered_map<std::string_view, double> totals;  // negated, so that equal sizes sort by name
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) totals[names[i]] -= sizes[i];
  }
  std::vector<std::pair<double, std::string_view>> ranked;
  for (const auto& [name, total] : totals) ranked.emplace_back(total, name);
  std::ranges::sort(ranked);
  Names ordered;
  for (const auto& [total, name] : ranked) ordered.emplace_back(name);
  return ordered;
}

void pool_smallest(Names& channels, std::size_t most, Names& notes) {
  const std::string others = fmt::format("({})", counted(channels.size() - most + 1, "smaller channel"));
  channels.resize(most - 1);
  channels.push_back(others);
  notes.push_back(
      fmt::format("All but the {} are pooled as {}.", counted(most - 1, "largest channel"), in_quotes(others)));
}

void note_case_twins(const Names& channels, Names& notes) {
  std::unordered_map<std::string, std::string> by_spelling;
  for (const std::string& name : channels) {
    const auto [twin, is_new] = by_spelling.try_emplace(case_folded(name), name);
    if (is_new) continue;
    notes.push_back(
        fmt::format("Names such as {} and {} differ only in case, and count as two channels unless grouped.",
                    in_quotes(twin->second), in_quotes(name)));
    return;
  }
}

}  // namespace

std::string with_group(const std::string& groups, const std::string& title, const Names& members) {
  return fmt::format("“{}” = “{}”{}{}", title, joined(members, "”, “"), groups.empty() ? "" : "; ", groups);
}

std::vector<bool> channels_listed(std::string_view list, const Names& channels, const std::string& setting) {
  std::vector<bool> listed(channels.size());
  if (const auto whole = std::ranges::find(channels, list); !list.empty() && whole != channels.end()) {
    listed[whole - channels.begin()] = true;  // a name may itself hold a comma or a star
    return listed;
  }
  for (const Step& item : split_path(list, ",")) {
    bool found = false;
    for (std::size_t i = 0; i < channels.size(); ++i) {
      if (!channels[i].empty() && matches_pattern(channels[i], item.name)) listed[i] = found = true;
    }
    if (!found) {
      refuse_setting(setting, "No channel is called {}. The channels are {}.", in_quotes(item.name),
                     quoted_list(channels, 20));
    }
  }
  return listed;
}

ChannelMap map_channels(const Names& names, std::span<const double> sizes, const Settings& settings, Names& notes) {
  const Names renamed = grouped(names, settings.groups, notes);
  ChannelMap map{.names = largest_first(renamed, sizes)};
  if (settings.max_channels && std::ssize(map.names) > *settings.max_channels) {
    pool_smallest(map.names, static_cast<std::size_t>(*settings.max_channels), notes);
  }
  if (map.names.size() > channel_limit) {
    throw Refusal(fmt::format("There are {}, such as {}, and the limit is {}. Check that these are channels, then "
                              "group them or pool the smallest.",
                              counted(map.names.size(), "channel"), in_quotes(map.names.back()),
                              counted(channel_limit, "channel")),
                  "max-channels", {{"Keep the 100 largest and pool the rest", {{"max-channels", 101.0}}}});
  }
  note_case_twins(map.names, notes);

  std::unordered_map<std::string_view, Channel> ranks{{"", no_channel}};
  for (std::size_t i = 0; i < map.names.size(); ++i) ranks.emplace(map.names[i], static_cast<Channel>(i));
  for (const std::string& name : renamed) {
    const auto rank = ranks.find(name);
    map.of_name.push_back(rank == ranks.end() ? static_cast<Channel>(map.names.size() - 1) : rank->second);
  }
  map.members = members_of(names, sizes, map);
  map.droppable = channels_listed(settings.drop, map.names, "drop");
  return map;
}

}  // namespace assay::attribution
