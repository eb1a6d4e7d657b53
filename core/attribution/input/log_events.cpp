#include "core/attribution/input/log_events.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

constexpr std::size_t rows_a_block = 1 << 18;

struct RowBlock {
  std::vector<std::size_t> places;  ///< by bucket: first how many rows go there, then where the next one goes
  Rows left_out;
  double first_time = for_ever;
  double last_time = -for_ever;
};

[[gnu::always_inline]] inline bool is_placeable(const LogColumns& log, std::size_t row) {
  return !is_blank(log.clock[row]) && log.users[row] != blank_code && log.kinds[row] == RowKind::Ordinary;
}

bool happens_before(const Event& a, const Event& b) {
  if (a.time != b.time) return a.time < b.time;
  return a.converts != b.converts ? a.converts < b.converts : a.row < b.row;
}

}  // namespace

DealtLog deal_by_user(const LogColumns& log, const Progress& progress) {
  const std::size_t rows = log.users.size();
  DealtLog dealt{.buckets = std::vector<Bucket>((log.user_count + users_a_bucket - 1) / users_a_bucket)};
  std::vector<RowBlock> blocks((rows + rows_a_block - 1) / rows_a_block);
  parallel_blocks(rows, rows_a_block, [&](std::size_t begin, std::size_t end) {
    RowBlock block{.places = std::vector<std::size_t>(dealt.buckets.size())};
    for (std::size_t row = begin; row < end; ++row) {
      if (is_placeable(log, row)) {
        ++block.places[static_cast<std::size_t>(log.users[row]) / users_a_bucket];
        block.first_time = std::min(block.first_time, log.clock[row]);
        block.last_time = std::max(block.last_time, log.clock[row]);
      } else {
        block.left_out.push_back(static_cast<Row>(row));
      }
    }
    blocks[begin / rows_a_block] = std::move(block);
  });

  for (RowBlock& block : blocks) {
    for (std::size_t i = 0; i < dealt.buckets.size(); ++i) {
      dealt.buckets[i].size += std::exchange(block.places[i], dealt.buckets[i].size);
    }
    append(dealt.left_out, block.left_out);
    dealt.first_time = std::min(dealt.first_time, block.first_time);
    dealt.last_time = std::max(dealt.last_time, block.last_time);
  }
  for (Bucket& bucket : dealt.buckets) bucket.events = std::make_unique_for_overwrite<Event[]>(bucket.size);

  parallel_blocks(rows, rows_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    std::vector<std::size_t>& places = blocks[begin / rows_a_block].places;
    for (std::size_t row = begin; row < end; ++row) {
      if (!is_placeable(log, row)) continue;
      const auto user = static_cast<std::size_t>(log.users[row]);
      const Code code = log.channel_codes[row];
      dealt.buckets[user / users_a_bucket].events[places[user / users_a_bucket]++] = {
          .time = log.clock[row],
          .row = static_cast<Row>(row),
          .channel = code == blank_code ? no_channel : log.channel_of_code[static_cast<std::size_t>(code)],
          .user = static_cast<std::uint16_t>(user % users_a_bucket),
          .converts = log.conversions[row] > 0};
    }
  });
  return dealt;
}

std::vector<Event> sorted_events(Bucket bucket, const Progress& progress) {
  const std::span<const Event> events(bucket.events.get(), bucket.size);
  std::vector<std::uint32_t> places(users_a_bucket + 1);
  for (const Event& event : events) ++places[event.user + 1U];
  std::partial_sum(places.begin(), places.end(), places.begin());
  std::vector<Event> sorted(events.size());
  for (const Event& event : events) sorted[places[event.user]++] = event;

  constexpr std::uint32_t slow_to_sort = 1000;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : places) {
    if (end - begin > slow_to_sort) progress.check();
    std::sort(sorted.begin() + begin, sorted.begin() + end,
              [](const Event& a, const Event& b) { return happens_before(a, b); });
    begin = end;
  }
  return sorted;
}

}  // namespace assay::attribution
