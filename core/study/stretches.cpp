#include "core/study/stretches.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/base/lists.h"
#include "core/evaluate/names.h"
#include "core/learn/sampling.h"
#include "core/study/sort_places.h"

namespace assay::study {
namespace {

constexpr std::size_t most_ordered_rows = 1'000'000;

/// A place to cut, and twice the log-likelihood that the arms' shares gain by it.
struct ChangePoint {
  std::size_t place = 0;
  double gain = 0;
};

/// Some rows in the order of a column of numbers or dates, without its blanks.
class OrderedRows {
 public:
  OrderedRows(const Column& order, std::span<const Row> rows, const ArmCodes& arms)
      : order_(order), arms_(arms), rows_(learn::spread_sample(rows, most_ordered_rows)) {
    std::erase_if(rows_, [&](Row row) { return order.is_blank_at(row); });
    // Tied rows are shuffled, or they would show how the file was sorted.
    Random(default_seed).shuffle(rows_);
    sort_places(rows_, [&](Row row) { return order.numbers()[row]; });
  }

  const Rows& rows() const { return rows_; }
  ChangePoint best_cut() const { return best_cut(0, rows_.size()); }
  double p_of(const ChangePoint& cut) const { return chi_squared_tail(cut.gain, static_cast<double>(arms_.count - 1)); }

  Groups stretches() const {
    constexpr std::size_t most_stretches = 200;
    std::vector<double> starts;
    std::vector<std::pair<std::size_t, std::size_t>> open = {{0, rows_.size()}};
    for (std::size_t i = 0; i < open.size() && starts.size() + 1 < most_stretches; ++i) {
      const auto [begin, end] = open[i];
      const ChangePoint cut = best_cut(begin, end);
      if (p_of(cut) >= alarm_level) continue;
      starts.push_back(key_at(cut.place));
      append(open, {{begin, cut.place}, {cut.place, end}});
    }
    std::ranges::sort(starts);
    Groups stretches;
    for (const double key : order_.numbers()) {
      const auto passed = std::ranges::upper_bound(starts, key) - starts.begin();
      stretches.push_back(static_cast<Code>(is_blank(key) ? std::ssize(starts) + 1 : passed));
    }
    return stretches;
  }

 private:
  double key_at(std::size_t place) const { return order_.numbers()[rows_[place]]; }

  ChangePoint best_cut(std::size_t begin, std::size_t end) const {
    constexpr std::size_t shortest = 20;
    const auto n_log_n = [](std::size_t n) { return n > 0 ? static_cast<double>(n) * std::log(n) : 0; };
    std::vector<std::size_t> before(arms_.count);
    std::vector<std::size_t> after(arms_.count);
    for (std::size_t place = begin; place < end; ++place) ++after[arms_.of_row[rows_[place]]];
    ChangePoint best;
    double moved = n_log_n(end - begin);
    for (std::size_t place = begin + 1; place + shortest <= end; ++place) {
      const ArmCode arm = arms_.of_row[rows_[place - 1]];
      moved -= n_log_n(before[arm]++) + n_log_n(after[arm]--);
      moved += n_log_n(before[arm]) + n_log_n(after[arm]);
      if (place < begin + shortest || key_at(place) == key_at(place - 1)) continue;
      const double gain = 2 * (moved - n_log_n(place - begin) - n_log_n(end - place));
      if (gain > best.gain) best = {place, gain};
    }
    return best;
  }

  Column order_;
  ArmCodes arms_;
  Rows rows_;
};

/// The lesser of the rises and the falls from each row to the next: none in sorted values.
std::size_t reversals(std::span<const double> values, std::span<const Row> rows) {
  std::array<std::size_t, 2> steps = {};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    steps[0] += values[rows[i]] > values[rows[i - 1]];
    steps[1] += values[rows[i]] < values[rows[i - 1]];
  }
  return std::ranges::min(steps);
}

bool sorts_the_outcome(const OrderedRows& ordered, std::span<const double> outcomes) {
  Rows shuffled = ordered.rows();
  Random(default_seed).shuffle(shuffled);
  return 4 * reversals(outcomes, ordered.rows()) < reversals(outcomes, shuffled);
}

/// In a real ramp, most stretches hold both arms, and within them the arms take turns as chance has it.
bool sorts_the_arms(const OrderedRows& ordered, const Groups& stretches, const ArmCodes& arms) {
  const Rows& rows = ordered.rows();
  const ArmTable table(group_codes(stretches, rows), rows, arms);
  double mixed_rows = 0;
  double expected_turns = 0;
  for (std::size_t stretch = 0; stretch < table.levels(); ++stretch) {
    const double size = table.size(stretch);
    if (table.is_mixed(stretch)) mixed_rows += size;
    for (const double count : table.of(stretch)) expected_turns += count * (1 - count / size);
  }
  double turns = 0;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    turns += stretches[rows[i]] == stretches[rows[i - 1]] && arms.of_row[rows[i]] != arms.of_row[rows[i - 1]];
  }
  return mixed_rows < 0.2 * static_cast<double>(rows.size()) || turns < 0.6 * expected_turns || turns < 20;
}

/// For text: whether the rows of each value come together.
bool is_in_file_order(const Column& column, std::span<const Row> rows) {
  if (!column.is_category()) return reversals(column.numbers(), rows) == 0;
  std::vector<bool> seen(column.levels().size() + 1);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const Code code = column.codes()[rows[i]];
    const Code last = column.codes()[rows[i - 1]];
    if (code != last && seen[static_cast<std::size_t>(code - blank_code)]) return false;
    seen[static_cast<std::size_t>(last - blank_code)] = true;
  }
  return true;
}

/// Ids such as "U0042" as their numbers, if all start alike.
std::optional<Column> serial_numbers(const Column& id) {
  if (!id.is_category()) return id;
  const auto stem_of = [](std::string_view text) { return text.substr(0, text.find_last_not_of("0123456789") + 1); };
  std::vector<double> by_level;
  for (const std::string& level : id.levels()) {
    const std::string_view stem = stem_of(level);
    if (stem != stem_of(id.levels().front())) return std::nullopt;
    std::from_chars(level.data() + stem.size(), level.data() + level.size(), by_level.emplace_back(blank));
  }
  std::vector<double> numbers;
  for (const Code code : id.codes())
    numbers.push_back(code == blank_code ? blank : by_level[static_cast<std::size_t>(code)]);
  return Column::of_numbers(id.name(), std::move(numbers));
}

/// The treatment can move a later date, such as that of the last visit, and then it must not form the strata.
bool dates_the_assignment(const Column& column, std::span<const Row> rows) {
  const std::string& name = column.name();
  if (column.type() != ColumnType::DateTime || evaluate::has_word(name, "last latest updated modified")) return false;
  if (20 * std::ranges::count_if(rows, [&](Row row) { return column.is_blank_at(row); }) > std::ssize(rows))
    return false;
  return is_in_file_order(column, rows) || contains(Names{"date", "day", "week", "month"}, evaluate::folded(name)) ||
         evaluate::has_word(name, "assigned assignment randomised randomized enrolled enrolment enrollment entered");
}

/// The most that a cut gains along any of these columns that the file is sorted by.
double gain_by_sorting(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms) {
  double gain = 0;
  for (const Column& column : columns) {
    if (!is_in_file_order(column, rows)) continue;
    std::vector<double> runs(column.size());
    for (std::size_t row = 1; row < runs.size(); ++row)
      runs[row] = runs[row - 1] + (cell_key(column, row) != cell_key(column, row - 1));
    gain = std::max(gain, OrderedRows(Column::of_numbers({}, std::move(runs)), rows, arms).best_cut().gain);
  }
  return gain;
}

}  // namespace

Groups stretches_along(const Column& order, std::span<const Row> rows, const ArmCodes& arms) {
  return OrderedRows(order, rows, arms).stretches();
}

std::optional<Ramp> find_ramp(std::span<const Column> columns, const Names& ids, std::span<const Row> rows,
                              const ArmCodes& arms, std::span<const double> outcomes) {
  constexpr double cuts_tried = 100;  // about as many as are independent
  std::vector<Column> orders;
  std::vector<Column> others;
  for (const Column& column : columns) {
    if (contains(ids, column.name())) {
      if (std::optional<Column> numbers = serial_numbers(column)) orders.push_back(std::move(*numbers));
    } else {
      (dates_the_assignment(column, rows) ? orders : others).push_back(column);
    }
  }
  std::ranges::stable_partition(orders, [](const Column& order) { return order.type() == ColumnType::DateTime; });
  std::vector<double> places(outcomes.size());
  std::iota(places.begin(), places.end(), 0.0);
  orders.push_back(Column::of_numbers({}, std::move(places)));

  std::optional<Ramp> ramp;
  double gain_to_beat = 0;
  for (const Column& order : orders) {
    const OrderedRows ordered(order, rows, arms);
    const ChangePoint cut = ordered.best_cut();
    if (cut.gain <= gain_to_beat || cuts_tried * ordered.p_of(cut) >= alarm_level) continue;
    if (sorts_the_outcome(ordered, outcomes)) continue;
    const bool follows_the_file = order.type() != ColumnType::DateTime && is_in_file_order(order, rows);
    if (follows_the_file && 2 * gain_by_sorting(others, rows, arms) > cut.gain) continue;
    Groups stretches = ordered.stretches();
    if (sorts_the_arms(ordered, stretches, arms)) continue;
    ramp = Ramp{order.name(), std::move(stretches)};
    // Of orders that are much the same, the earlier means more to the reader.
    gain_to_beat = 1.2 * cut.gain;
  }
  return ramp;
}

}  // namespace assay::study
