#include "core/attribution/input/lift_tests.h"

#include <algorithm>

#include "core/analysis/measured_lift.h"
#include "core/attribution/input/channel_finder.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

const Column* number_column_named(const Table& table, std::initializer_list<std::string_view> words,
                                  std::initializer_list<const Column*> taken = {}) {
  for (const std::string_view word : words) {
    for (const Column& column : table.columns()) {
      const bool is_free = column.type() == ColumnType::Number && !contains(taken, &column);
      if (is_free && contains(words_of(column.name()), word)) return &column;
    }
  }
  return nullptr;
}

Channel tested_channel(const std::string& name, const ChannelFinder& finder, const Outcome& outcome,
                       const std::string& setting) {
  const Member* member = finder.find(name);
  if (!member) {
    refuse_setting(setting, "A lift test is of {}, but the channels are {}.", in_quotes(name),
                   quoted_list(outcome.channels, 12));
  }
  if (member->share < 1) {
    refuse_setting("groups", "A lift test is of {}, which is only a part of {}. Keep it a channel of its own.",
                   in_quotes(name), in_quotes(outcome.channels[member->channel]));
  }
  return member->channel;
}

[[noreturn]] void ask_for_tested_channel(const MeasuredLift& lift, const Names& channels) {
  constexpr std::size_t most_offered = 12;
  std::vector<Remedy> remedies;
  for (const std::string& name : std::span(channels).first(std::min(channels.size(), most_offered))) {
    remedies.push_back({name, {{"tested-channel", name}}});
  }
  throw Refusal(fmt::format("Which channel did the experiment test? Its treatment is {} in {}.",
                            in_quotes(lift.treatment), in_quotes(lift.column)),
                "tested-channel", std::move(remedies));
}

}  // namespace

std::vector<LiftTest> read_lift_tests(const Table& table, const Outcome& outcome) {
  const ChannelFinder finder(outcome.channels, outcome.members);
  const Column* names = finder.naming_column(table.columns());
  if (!names)
    refuse("The table of lift tests names none of the channels, which are {}.", quoted_list(outcome.channels, 12));
  const Column* low = number_column_named(table, {"low", "lower", "min"});
  const Column* high = number_column_named(table, {"high", "upper", "max"});
  const Column* extra = number_column_named(table, {"incremental", "extra", "conversions"}, {low, high});
  if (!low || !high || !extra) {
    refuse(
        "The table of lift tests needs the columns “incremental”, “low” and “high”: the extra conversions that each "
        "test found, and the ends of their 95% interval.");
  }
  std::vector<LiftTest> tests;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Estimate found{extra->numbers()[row], low->numbers()[row], high->numbers()[row]};
    if (is_blank(found.value)) continue;
    if (!(found.low <= found.value && found.value <= found.high)) {
      refuse("The lift test of {} needs a low and a high on either side of its {} conversions.",
             in_quotes(names->text(row)), in_words(found.value));
    }
    tests.push_back({tested_channel(names->text(row), finder, outcome, ""), found});
  }
  return tests;
}

std::vector<LiftTest> linked_lift_tests(const Result& experiment, const Outcome& outcome, const Settings& settings,
                                        Names& notes) {
  const auto* measures_lift = dynamic_cast<const MeasuresLift*>(&experiment);
  const std::vector<MeasuredLift> lifts = measures_lift ? measures_lift->lifts() : std::vector<MeasuredLift>();
  if (lifts.empty())
    refuse("The linked analysis is no lift test: it must be randomised, and aim at more of its outcome.");

  const ChannelFinder finder(outcome.channels, outcome.members);
  std::vector<LiftTest> tests;
  const auto add = [&](const MeasuredLift& lift, const std::string& name) {
    const Channel channel = tested_channel(name, finder, outcome, "tested-channel");
    const double met = outcome.profile.reached[channel].conversions;
    const auto& [share, low, high] = lift.caused_share;
    if (is_blank(high - low)) refuse("The experiment has too few rows to measure {}.", in_quotes(lift.treatment));
    tests.push_back({channel, {share * met, low * met, high * met}});
    notes.push_back(fmt::format(
        "In the linked experiment, {} caused {} of its group's outcomes. That share is applied to the {} conversions "
        "that met {}, which assumes that the whole group met it.",
        in_quotes(lift.treatment), in_words(lift.caused_share, NumberStyle::Percent), in_words(met, NumberStyle::Count),
        in_quotes(outcome.channels[channel])));
  };
  if (!settings.tested_channel.empty()) {
    const Channel channel = tested_channel(settings.tested_channel, finder, outcome, "tested-channel");
    const auto own = std::ranges::find_if(lifts, [&](const MeasuredLift& lift) {
      const Member* member = finder.find(lift.treatment);
      return member && member->channel == channel;
    });
    add(own == lifts.end() ? lifts.front() : *own, settings.tested_channel);
    return tests;
  }
  for (const MeasuredLift& lift : lifts) {
    if (finder.find(lift.treatment)) add(lift, lift.treatment);
  }
  if (tests.empty() && finder.find(lifts.front().column)) add(lifts.front(), lifts.front().column);
  if (tests.empty()) ask_for_tested_channel(lifts.front(), outcome.channels);
  return tests;
}

}  // namespace assay::attribution
