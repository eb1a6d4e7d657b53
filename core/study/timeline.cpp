#include "core/study/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/classes.h"
#include "core/evaluate/names.h"

namespace assay::study {
namespace {

bool is_in_order(std::span<const double> times) {
  std::vector<double> known;
  std::ranges::copy_if(times, std::back_inserter(known), [](double time) { return !is_blank(time); });
  return std::ranges::is_sorted(known) || std::ranges::is_sorted(known, std::greater());
}

/// The date of an outcome is often blank, and dates of birth lie scattered over decades.
bool may_date_events(const Column& column) {
  constexpr std::size_t fewest_dates = 4;
  constexpr double longest_history = 30 * 365.25 * 86'400;
  if (column.type() != ColumnType::DateTime || evaluate::count_values(column, fewest_dates) < fewest_dates)
    return false;
  if (evaluate::has_word(column.name(), "birth birthday birthdate dob born expiry expires expiration due until")) {
    return false;
  }
  std::size_t blanks = 0;
  double first = std::numeric_limits<double>::infinity();
  double last = -first;
  for (const double time : column.numbers()) {
    blanks += is_blank(time);
    first = std::fmin(first, time);
    last = std::fmax(last, time);
  }
  return 10 * blanks <= column.size() && (last - first <= longest_history || is_in_order(column.numbers()));
}

bool varies_within(const Column& column, const Groups& units) {
  Rows first_rows(count_groups(units), no_row);
  for (Row row = 0; row < units.size(); ++row) {
    Row& first = first_rows[static_cast<std::size_t>(units[row])];
    if (first == no_row) first = row;
    if (cell_key(column, first) != cell_key(column, row)) return true;
  }
  return false;
}

std::vector<double> sorted_times(const Column& time, std::span<const Row> rows) {
  std::vector<double> times;
  for (const Row row : rows) {
    if (!time.is_blank_at(row)) times.push_back(time.numbers()[row]);
  }
  if (!std::ranges::is_sorted(times)) std::ranges::sort(times);
  return times;
}

/// The distinct times, later than the first, that part the last `share` of the rows into `count` like stretches.
std::vector<double> cuts_of(const std::vector<double>& times, double share, std::size_t count) {
  std::vector<double> cuts;
  if (times.empty() || times.front() == times.back()) return cuts;
  const double second = *std::ranges::upper_bound(times, times.front());
  for (std::size_t cut = 0; cut < count; ++cut) {
    const double before = 1 - share + share * static_cast<double>(cut) / static_cast<double>(count);
    const auto place = static_cast<std::size_t>(std::llround(before * static_cast<double>(times.size())));
    const double time = std::max(second, times[std::min(place, times.size() - 1)]);
    if (cuts.empty() || time > cuts.back()) cuts.push_back(time);
  }
  return cuts;
}

/// Of the groups on both sides, those whose `turn` it is stay among the tested rows, and the others in training.
void part_groups(Split& split, const SplitPlan& plan, std::size_t turn, std::size_t turns) {
  enum Side : std::uint8_t { Trained = 1, Tested = 2, Both = 3 };
  std::vector<std::uint8_t> sides(count_groups(plan.groups));
  const auto group_of = [&](Row row) { return static_cast<std::size_t>(plan.groups[row]); };
  for (const Row row : split.train) sides[group_of(row)] |= Trained;
  for (const Row row : split.test) sides[group_of(row)] |= Tested;
  const auto has_turn = [&](Row row) {
    return Random(static_cast<std::uint64_t>(plan.seed), group_of(row)).below(turns) == turn;
  };
  std::erase_if(split.train, [&](Row row) { return sides[group_of(row)] == Both && has_turn(row); });
  std::erase_if(split.test, [&](Row row) { return sides[group_of(row)] == Both && !has_turn(row); });
}

}  // namespace

const Column* event_dates(std::span<const Column> columns, const Groups& units) {
  const Column* best = nullptr;
  int best_signs = -1;
  for (const Column& column : columns) {
    if (!may_date_events(column)) continue;
    const int signs = 2 * varies_within(column, units) + is_in_order(column.numbers());
    if (signs <= best_signs) continue;
    best = &column;
    best_signs = signs;
  }
  return best;
}

std::vector<Split> forward_splits(std::span<const Row> rows, const SplitPlan& plan) {
  constexpr std::size_t most_cuts = 4;
  constexpr std::size_t fewest_turns = 3;
  const std::string name = in_quotes(plan.time->name());
  if (plan.time->is_category())
    refuse_setting("time", "{} holds text, but testing by time needs dates or numbers.", name);
  std::vector<double> cuts = cuts_of(sorted_times(*plan.time, rows), plan.test_share.value_or(0.4), most_cuts);
  if (cuts.empty()) {
    refuse_setting("time", "{} needs at least two different values to part the past from the future.", name);
  }
  const std::size_t count = cuts.size();
  cuts.push_back(std::numeric_limits<double>::infinity());

  std::vector<Split> splits;
  for (std::size_t cut = 0; cut < count; ++cut) {
    Split split;
    for (const Row row : rows) {
      const double time = plan.time->numbers()[row];
      if (time < cuts[cut + 1]) (time < cuts[cut] ? split.train : split.test).push_back(row);
    }
    if (!plan.groups.empty()) part_groups(split, plan, cut, std::max(count, fewest_turns));
    if (!split.train.empty() && !split.test.empty()) splits.push_back(std::move(split));
  }
  if (splits.empty()) {
    refuse_setting("fold-by", "So many rows are kept together that no later ones by {} are left for testing.", name);
  }
  return splits;
}

std::vector<Code> periods_of(const Column& time, std::span<const Row> rows, std::size_t count) {
  const double later_share = 1 - 1 / static_cast<double>(count);
  const std::vector<double> cuts = cuts_of(sorted_times(time, rows), later_share, count - 1);
  std::vector<Code> periods;
  periods.reserve(rows.size());
  for (const Row row : rows) {
    periods.push_back(time.is_blank_at(row)
                          ? static_cast<Code>(row % (cuts.size() + 1))
                          : static_cast<Code>(std::ranges::upper_bound(cuts, time.numbers()[row]) - cuts.begin()));
  }
  return periods;
}

}  // namespace assay::study
