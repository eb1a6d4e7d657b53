#include "core/attribution/input/channel_finder.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

std::string loose_spelling(const std::string& name) { return case_folded(joined(words_of(name), "")); }

}  // namespace

ChannelFinder::ChannelFinder(const Names& channels, const std::vector<Member>& members) {
  const auto add = [&](const Member& member) {
    exact_.emplace(member.name, member);
    loose_.emplace(loose_spelling(member.name), member);
  };
  for (std::size_t i = 0; i < channels.size(); ++i) add({channels[i], static_cast<Channel>(i)});
  for (const Member& member : members) add(member);
  loose_.erase("");
}

const Member* ChannelFinder::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return &found->second;
  const auto found = loose_.find(loose_spelling(name));
  return found == loose_.end() ? nullptr : &found->second;
}

const Column* ChannelFinder::naming_column(const std::vector<Column>& columns) const {
  const Column* best = nullptr;
  std::ptrdiff_t most = 0;
  for (const Column& column : columns) {
    const bool may_name = column.is_category() || &column == &columns.front();  // channels may be numbered
    const Column texts = may_name ? column.as_category() : column;
    const auto named = std::ranges::count_if(texts.levels(), [&](const std::string& name) { return find(name); });
    if (named <= most) continue;
    most = named;
    best = &column;
  }
  return best;
}

}  // namespace assay::attribution
