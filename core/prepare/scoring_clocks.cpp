#include "core/prepare/scoring_clocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/base/statistics.h"
#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/import/time_zones.h"

namespace assay {
namespace {

constexpr std::string_view own_clock = "own";

/// Up to `most` filled rows, from all along the column.
Rows some_filled_rows(const Column& column, std::size_t most) {
  Rows rows;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / most) {
    if (!column.is_blank_at(row)) rows.push_back(static_cast<Row>(row));
  }
  return rows;
}

Column on_clock(const Column& column, const std::string& clock) {
  if (clock == own_clock) return column;
  const TimeZone zone(clock);
  std::vector<UtcOffset> offsets(column.size());
  for (std::size_t row = 0; row < offsets.size(); ++row) {
    if (!column.is_blank_at(row)) offsets[row] = zone.offset_at(column.numbers()[row]);
  }
  return Column::of_times(column.name(), {column.numbers().begin(), column.numbers().end()}, std::move(offsets));
}

/// One zone for each way in which those that fit the offsets of `trained` would read `sample`, the commonest way first.
Names zones_fitting(const Column& trained, const Column& sample) {
  const Rows rows = some_filled_rows(trained, 500);
  std::map<std::vector<UtcOffset>, Names> by_reading;
  for (const std::string& name : time_zone_names()) {
    const TimeZone zone(name);
    if (std::ranges::all_of(
            rows, [&](Row row) { return zone.offset_at(trained.numbers()[row]) == trained.offsets()[row]; })) {
      const Column read = on_clock(sample, name);
      by_reading[{read.offsets().begin(), read.offsets().end()}].push_back(name);
    }
  }
  std::multimap<std::size_t, std::string, std::greater<>> by_count;
  for (const auto& [offsets, names] : by_reading) by_count.emplace(names.size(), names.front());
  Names zones;
  for (const auto& [count, name] : by_count) zones.push_back(name);
  return zones;
}

/// Whether two samples of times fall in the hours of the day alike, by Pearson's test.
bool keep_the_same_hours(const Column& one, const Column& other) {
  std::array<std::array<double, 2>, 24> counts{};
  for (std::size_t side = 0; const Column* column : {&one, &other}) {
    for (std::size_t row = 0; row < column->size(); ++row) {
      const double hours = std::floor(column->local_time(row) / 3600);
      ++counts[static_cast<std::size_t>(hours - 24 * std::floor(hours / 24)) % 24][side];
    }
    ++side;
  }
  const double ratio = std::sqrt(static_cast<double>(other.size()) / static_cast<double>(one.size()));
  double statistic = 0;
  for (const auto& [first, second] : counts) {
    if (first + second > 0) statistic += std::pow(first * ratio - second / ratio, 2) / (first + second);
  }
  return chi_squared_tail(statistic, 23) > 1e-4;
}

/// Times without a zone may be local or in UTC, and so may those of an open table, which has no texts to tell by.
bool states_its_zone(const Column* typed) {
  if (!typed || typed->levels().empty()) return false;
  const std::optional<ParsedTime> time = parse_zoned_time(typed->levels().front());
  return time && time->offset;
}

std::string clock_in_words(const std::string& clock, const Column& sample) {
  if (clock == own_clock) return "as they stand";
  const Column read = on_clock(sample, clock);
  if (read.offsets().empty()) return "in UTC";
  const auto [least, most] = std::ranges::minmax(read.offsets());
  const std::string offsets =
      least == most ? fmt::format("{:+g}", least / 60.0) : fmt::format("{:+g} or {:+g}", least / 60.0, most / 60.0);
  return fmt::format("at UTC{}, as in {}", offsets, clock);
}

/// The clocks that the times of `sample` could be meant on.
Names possible_clocks(const Column& sample, const Column& trained, bool is_zoned) {
  constexpr std::size_t most_zones = 3;
  if (trained.offsets().empty()) return {std::string(own_clock), "UTC"};
  Names clocks = zones_fitting(trained, sample);
  clocks.resize(std::min(clocks.size(), most_zones));
  const auto changes_nothing = [&](const std::string& zone) { return on_clock(sample, zone).offsets().empty(); };
  if (clocks.empty()) {
    // Training mixes zones, and which one each new row was in cannot be known. The commonest is the best guess.
    std::map<UtcOffset, Rows> by_offset;
    for (const Row row : some_filled_rows(trained, 500)) by_offset[trained.offsets()[row]].push_back(row);
    const auto commonest = std::ranges::max_element(by_offset, {}, [](const auto& each) { return each.second.size(); });
    if (commonest != by_offset.end() && commonest->first != 0)
      clocks = zones_fitting(trained.take(commonest->second), sample);
    clocks.resize(std::min<std::size_t>(clocks.size(), 1));
    is_zoned = false;
  }
  if (!is_zoned && std::ranges::none_of(clocks, changes_nothing)) clocks.emplace_back(own_clock);
  return clocks;
}

}  // namespace

ClockedRows on_clocks_of_training(const Table& rows, const Table& as_typed, const Table& training,
                                  const Names& answers) {
  ClockedRows found{.table = rows};
  for (const Column& column : rows.columns()) {
    const Column* trained = training.find(column.name());
    if (column.type() != ColumnType::DateTime || !trained || trained->type() != ColumnType::DateTime) continue;
    const std::string answer = zone_chosen_for(column.name(), answers);
    const Column sample = column.take(some_filled_rows(column, 2000));
    const Column known = trained->take(some_filled_rows(*trained, 2000));
    if (sample.size() == 0 || known.size() == 0 ||
        (answer.empty() && column.offsets().empty() == trained->offsets().empty()))
      continue;

    const bool is_zoned = states_its_zone(as_typed.find(column.name()));
    Names clocks = answer.empty() ? possible_clocks(sample, *trained, is_zoned) : Names{answer};
    Names fitting = clocks;
    std::erase_if(fitting,
                  [&](const std::string& clock) { return !keep_the_same_hours(on_clock(sample, clock), known); });
    if (fitting.size() == 1) clocks = fitting;
    found.table = found.table.with(on_clock(column, clocks.front()).with_origins(column.origins()));
    const std::string name = in_quotes(column.name());
    if (clocks.size() == 1 && clocks.front() != own_clock) {
      found.notes.push_back(fmt::format("The hours and days of {} were read {}, like those of training.", name,
                                        clock_in_words(clocks.front(), sample)));
    }
    if (clocks.size() == 1) continue;
    ClockDoubt& doubt = found.doubts.emplace_back(
        column.name(), column.offsets().empty()
                           ? fmt::format("In training, {} was on local clocks. Here it has no offset from UTC.", name)
                           : fmt::format("In training, {} had no offset from UTC. Here it is on local clocks.", name));
    for (const std::string& clock : clocks) {
      doubt.readings.push_back({"Read the hours " + clock_in_words(clock, sample),
                                {{"clock", with_zone_choice(answers, column.name(), clock)}}});
    }
  }
  return found;
}

}  // namespace assay
