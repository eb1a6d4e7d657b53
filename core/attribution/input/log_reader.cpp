#include <algorithm>
#include <bit>

#include "core/attribution/input/batch_writer.h"
#include "core/attribution/input/clean_log.h"
#include "core/attribution/input/column_sample.h"
#include "core/attribution/input/funnel_tracer.h"
#include "core/attribution/input/log_events.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/readers.h"
#include "core/attribution/input/words.h"
#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// The journey options, in seconds.
struct Timing {
  double lookback = for_ever;
  double gap = for_ever;
  Timeline dates;
  double open_after = for_ever;
  bool excludes_open = false;
};

/// Cuts each user's sorted events into journeys.
class JourneyCutter {
 public:
  JourneyCutter(const Timing& timing, const Amounts& conversions, const Amounts& values, BatchWriter& writer)
      : timing_(timing), conversions_(conversions), values_(values), writer_(writer), census_(writer.census()) {}

  void cut(std::span<const Event> events, Code user) {
    user_ = user;
    has_journey_ = false;
    for (const Event& event : events) {
      if (!event.converts && event.channel == no_channel) {
        ++census_.rows_without_channel;
        continue;
      }
      if (!pending_.empty() && event.time - pending_.back().time > timing_.gap) {
        if (timing_.dates.keeps(pending_.back().time)) ++census_.journeys_cut_by_gap;
        end_without_converting();
      }
      if (event.channel != no_channel) {
        pending_.push_back(event);
        if (timing_.dates.keeps(event.time)) writer_.count_touch(event.channel);
      }
      if (!event.converts) continue;
      const JourneyTotals sale{.conversions = conversions_[event.row], .value = values_[event.row]};
      end_journey(event, timing_.dates.keeps(event.time) ? sale : JourneyTotals());
    }
    if (!pending_.empty()) end_last_journey();
    if (has_journey_) ++census_.users;
  }

 private:
  void end_last_journey() {
    const double last_time = pending_.back().time;
    const bool is_open = last_time >= timing_.open_after;
    if (is_open && timing_.dates.keeps(last_time)) ++census_.open_journeys;
    if (!(is_open && timing_.excludes_open)) end_without_converting();
    pending_.clear();
  }

  /// It counts by the share of its touches that lie within the dates. Counted whole in every stretch of time that it
  /// reaches, it would make each stretch convert worse than the whole log.
  void end_without_converting() {
    const auto kept =
        std::ranges::count_if(pending_, [&](const Event& touch) { return timing_.dates.keeps(touch.time); });
    end_journey(pending_.back(), {.nulls = static_cast<double>(kept) / static_cast<double>(pending_.size())});
  }

  void end_journey(const Event end, const JourneyTotals& tally) {
    if (tally.journeys() == 0) {
      census_.rows_out_of_range += static_cast<double>(pending_.size()) + (end.channel == no_channel ? 1 : 0);
    } else {
      touches_.clear();
      for (const Event& touch : pending_) {
        const double age = end.time - touch.time;
        if (age <= timing_.lookback) touches_.push_back({touch.channel, static_cast<float>(age / seconds_a_day)});
      }
      census_.touches_before_lookback += static_cast<double>(pending_.size() - touches_.size());
      if (tally.conversions > 0 && !touches_.empty()) writer_.count_conversion_time(touches_.front().age);
      writer_.add({tally, end.row, user_, pending_.empty() ? end.row : pending_.front().row, end.time}, touches_);
      has_journey_ = true;
    }
    pending_.clear();
  }

  const Timing& timing_;
  const Amounts& conversions_;
  const Amounts& values_;
  BatchWriter& writer_;
  Census& census_;
  Code user_ = 0;
  bool has_journey_ = false;
  std::vector<Event> pending_;
  std::vector<Touch> touches_;
};

/// Numbers the users of a number column, without the cost of writing each id as text.
std::vector<Code> codes_of_ids(std::span<const double> ids, std::size_t& count, const Progress& progress) {
  constexpr std::size_t look_ahead = 12;
  KeyIndex index;
  std::vector<Code> codes(ids.size(), blank_code);
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (row % (1 << 20) == 0) progress.check();
    if (row + look_ahead < ids.size()) index.prefetch(std::bit_cast<std::uint64_t>(ids[row + look_ahead]));
    if (!is_blank(ids[row])) codes[row] = static_cast<Code>(index.id_of(std::bit_cast<std::uint64_t>(ids[row])));
  }
  count = index.size();
  return codes;
}

ChannelMap channels_of_log(const Column& column, const Amounts& conversions, std::span<const RowKind> kinds,
                           const Settings& settings, Names& notes) {
  std::vector<double> sizes(column.levels().size());
  const bool holds_events = settings.channel == settings.converted;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Code code = column.codes()[row];
    // Where one column holds both, “purchase” is an event and no channel.
    if (code == blank_code || kinds[row] != RowKind::Ordinary || (holds_events && conversions[row] > 0)) continue;
    ++sizes[static_cast<std::size_t>(code)];
  }
  Names names;
  for (std::size_t i = 0; i < sizes.size(); ++i) names.emplace_back(sizes[i] > 0 ? bare_name(column.levels()[i]) : "");
  return map_channels(names, sizes, settings, notes);
}

Amounts conversions_by_order_id(const Column& ids, Names& notes) {
  std::vector<double> flags(ids.size());
  for (std::size_t row = 0; row < ids.size(); ++row) flags[row] = is_blank(id_at(ids, row)) ? 0 : 1;
  notes.push_back(fmt::format("A row converts where {} is filled in.", in_quotes(ids.name())));
  return Amounts::of_values(Column::of_numbers(ids.name(), std::move(flags)));
}

Amounts conversions_of_log(const Table& table, const Settings& settings, Names& notes) {
  const Column& column = table.column(settings.converted, "converted");
  if (settings.conversion_events.empty() && names_an_order(column.name()))
    return conversions_by_order_id(column, notes);
  Amounts conversions = read_conversions(table, settings.converted, "converted", settings.conversion_events,
                                         Negatives::AreRefunds, notes);
  if (!settings.conversion_events.empty() || column.is_category() || is_flag(column)) return conversions;

  const std::string name = in_quotes(column.name());
  if (settings.converted == settings.value || names_a_value(column.name())) {
    notes.push_back(fmt::format("A row converts, once, where {} is above zero.", name));
    return std::move(conversions).as_flags();
  }
  const auto count_of = [&](auto test) { return std::ranges::count_if(column.numbers(), test); };
  const auto positives = count_of([](double number) { return number > 0; });
  const auto negatives = count_of([](double number) { return number < 0; });
  if (negatives > positives) {
    ask_for_event(column.as_category(),
                  fmt::format("{} is often negative, so it seems to hold codes. Which marks a conversion?", name));
  }
  if (positives + negatives == std::ssize(column.numbers())) {
    ask_for_event(column.as_category(),
                  fmt::format("{} is never zero, so it seems to hold codes. Which marks a conversion?", name));
  }
  notes.push_back(
      fmt::format("{} holds numbers other than 0 and 1, and each is read as a count of conversions.", name));
  return conversions;
}

/// A conversion that belongs to a robot, or to no user or time, still counts towards the total.
void account_for(const Rows& left_out, const LogColumns& log, const Amounts& values, const Timeline& dates,
                 BatchWriter& writer) {
  std::vector<Touch> none;
  for (const Row row : left_out) {
    if (log.kinds[row] == RowKind::Duplicate || log.kinds[row] == RowKind::Refund) continue;
    const double time = log.clock[row];
    if (!is_blank(time) && !dates.keeps(time)) {
      ++writer.census().rows_out_of_range;
      continue;
    }
    if (log.kinds[row] == RowKind::Ordinary) {
      ++(log.users[row] == blank_code ? writer.census().rows_without_user : writer.census().rows_without_time);
    }
    writer.add({{.conversions = log.conversions[row], .value = values[row]}, row, blank_code, row, time}, none);
  }
}

Timeline timeline_of(const Settings& settings, const Clock& clock, const DealtLog& dealt) {
  Timeline dates{.first = dealt.first_time, .last = dealt.last_time, .has_dates = clock.has_dates()};
  if (!settings.from.empty()) dates.from = clock.start_of(settings.from, "from");
  if (!settings.until.empty()) dates.until = clock.start_of(settings.until, "until") + seconds_a_day;
  if (!(dates.days() > 0)) refuse("No row has a user and a time{}.", dates.is_filtered() ? " within the dates" : "");
  return dates;
}

Timing timing_of(const Settings& settings, const Timeline& dates) {
  return {.lookback = settings.lookback.value_or(for_ever) * seconds_a_day,
          .gap = settings.gap.value_or(for_ever) * seconds_a_day,
          .dates = dates,
          .open_after = dates.last - settings.gap.value_or(settings.open_days) * seconds_a_day,
          .excludes_open = settings.exclude_open};
}

}  // namespace

Journeys read_log(const Table& table, const Settings& settings, const Progress& progress) {
  Journeys journeys{.from_log = true};
  const Column& users = table.column(settings.user, "user");
  const Clock clock(table.column(settings.time, "time"), journeys.notes);
  const Column channel_column = table.column(settings.channel, "channel").as_category();
  std::size_t user_count = users.levels().size();
  const auto numbered = users.is_category() ? std::vector<Code>() : codes_of_ids(users.numbers(), user_count, progress);
  const RawLog raw{.users = users.is_category() ? users.codes() : numbered,
                   .user_count = user_count,
                   .clock = clock,
                   .channel_codes = channel_column.codes(),
                   .conversions = conversions_of_log(table, settings, journeys.notes),
                   .values = Amounts::of_numbers(table, settings.value, "value", Negatives::AreRefunds)};
  const CleanLog clean = clean_log(table, raw, settings, progress);
  const Amounts& conversions = clean.conversions;
  const Amounts& values = clean.values;
  const ChannelMap channels = channels_of_log(channel_column, raw.conversions, clean.kinds, settings, journeys.notes);
  journeys.channels = channels.names;
  journeys.members = channels.members;
  journeys.cleaning = clean.found;

  const LogColumns log{.users = raw.users,
                       .user_count = user_count,
                       .clock = clock,
                       .channel_codes = raw.channel_codes,
                       .channel_of_code = channels.of_name,
                       .conversions = conversions,
                       .kinds = clean.kinds};
  DealtLog dealt = deal_by_user(log, progress);
  journeys.timeline = timeline_of(settings, clock, dealt);
  const Timing timing = timing_of(settings, journeys.timeline);
  FunnelTracer funnel(table, settings, journeys, dealt.buckets.size());
  progress.report(0.4);

  std::vector<BatchWriter> writers(dealt.buckets.size() + 1, BatchWriter(channels, settings, 0));
  parallel_for(dealt.buckets.size(), [&](std::size_t i) {
    progress.check();
    const std::vector<Event> events = sorted_events(std::move(dealt.buckets[i]), progress);
    BatchWriter writer(channels, settings, users_a_bucket);
    JourneyCutter cutter(timing, conversions, values, writer);
    for (auto first = events.begin(), last = first; first != events.end(); first = last) {
      while (last != events.end() && last->user == first->user) ++last;
      funnel.trace(i, {first, last});
      cutter.cut({first, last}, static_cast<Code>(i * users_a_bucket + first->user));
    }
    writers[i] = std::move(writer);
  });
  account_for(dealt.left_out, log, values, journeys.timeline, writers.back());
  journeys.funnel = funnel.finish(journeys.notes);
  for (std::size_t row = 0; !settings.value.empty() && row < table.rows(); ++row) {
    const bool has_value = values[row] > 0 || raw.values.below_zero(row) > 0;
    if (has_value && conversions[row] == 0 && clean.kinds[row] == RowKind::Ordinary)
      ++journeys.census.rows_with_stray_value;
  }
  progress.report(0.7);
  BatchWriter::gather(writers, journeys, progress);
  return journeys;
}

}  // namespace assay::attribution
