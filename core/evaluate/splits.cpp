#include "core/evaluate/splits.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::evaluate {
namespace {

/// What is dealt to the sides of a split: single rows, or whole groups.
struct Units {
  std::vector<Code> of_row;  ///< empty when each row is its own
  std::vector<std::uint32_t> sizes;
  std::vector<std::uint32_t> strata;
};

Units units_of(std::span<const Row> rows, const SplitPlan& plan) {
  Units units;
  std::size_t count = rows.size();
  if (plan.groups && !rows.empty()) {
    units.of_row = group_codes(*plan.groups, rows);
    count = static_cast<std::size_t>(std::ranges::max(units.of_row)) + 1;
  }
  units.sizes.resize(count);
  units.strata.resize(count);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t unit = plan.groups ? static_cast<std::size_t>(units.of_row[i]) : i;
    ++units.sizes[unit];
    // A group takes its highest stratum, so that groups with any positive row are spread evenly.
    if (!plan.strata.empty() && plan.strata[rows[i]] > units.strata[unit]) {
      units.strata[unit] = static_cast<std::uint32_t>(plan.strata[rows[i]]);
    }
  }
  if (count >= 2) return units;
  if (plan.groups && rows.size() > 1) {
    refuse_setting("fold-by", "Every row has the same {}, so no rows can be set apart for testing.",
                   in_quotes(plan.groups->name()));
  }
  refuse("One row is too few to test a model on rows that it has not seen.");
}

/// Stratum by stratum, and at random within each.
Rows dealing_order(const Units& units, int seed) {
  std::vector<Rows> strata(std::ranges::max(units.strata) + std::size_t{1});
  for (Row unit = 0; unit < units.strata.size(); ++unit) strata[units.strata[unit]].push_back(unit);
  Random random(static_cast<std::uint64_t>(seed));
  Rows order;
  order.reserve(units.strata.size());
  for (Rows& stratum : strata) {
    random.shuffle(stratum);
    append(order, stratum);
  }
  return order;
}

/// Gives each unit to the part that is furthest below its share, and so leaves none empty. Returns each row's part.
std::vector<std::uint8_t> deal(const Units& units, const std::vector<double>& shares, int seed) {
  std::vector<double> loads(shares.size());
  std::vector<std::uint8_t> parts(units.sizes.size());
  for (const Row unit : dealing_order(units, seed)) {
    const auto part = static_cast<std::size_t>(std::ranges::min_element(loads) - loads.begin());
    parts[unit] = static_cast<std::uint8_t>(part);
    loads[part] += units.sizes[unit] / shares[part];
  }
  if (units.of_row.empty()) return parts;
  std::vector<std::uint8_t> by_row;
  by_row.reserve(units.of_row.size());
  for (const Code unit : units.of_row) by_row.push_back(parts[static_cast<std::size_t>(unit)]);
  return by_row;
}

Split testing_part(std::span<const Row> rows, const std::vector<std::uint8_t>& parts, std::uint8_t tested) {
  Split split;
  for (std::size_t i = 0; i < rows.size(); ++i) (parts[i] == tested ? split.test : split.train).push_back(rows[i]);
  return split;
}

/// The first time that is tested. Rows of one instant stay on one side.
double first_tested_time(std::span<const Row> rows, const SplitPlan& plan) {
  std::vector<double> times;
  for (const Row row : rows) {
    if (!plan.time->is_blank_at(row)) times.push_back(plan.time->numbers()[row]);
  }
  if (times.empty() || std::ranges::min(times) == std::ranges::max(times)) {
    refuse_setting("time", "{} needs at least two different values to part the past from the future.",
                   in_quotes(plan.time->name()));
  }
  const double earliest = std::ranges::min(times);
  const auto trained =
      static_cast<std::size_t>(std::llround((1 - plan.test_share) * static_cast<double>(times.size())));
  const auto cut = times.begin() + static_cast<std::ptrdiff_t>(std::min(trained, times.size() - 1));
  std::ranges::nth_element(times, cut);
  if (*cut > earliest) return *cut;
  std::erase(times, earliest);
  return std::ranges::min(times);
}

Split split_by_time(std::span<const Row> rows, const SplitPlan& plan) {
  if (plan.time->is_category()) {
    refuse_setting("time", "{} holds text, but testing by time needs dates or numbers.", in_quotes(plan.time->name()));
  }
  const double cut = first_tested_time(rows, plan);
  const std::span<const double> times = plan.time->numbers();
  const std::vector<Code> groups = plan.groups ? group_codes(*plan.groups, rows) : std::vector<Code>();
  std::vector<bool> trained(groups.size());
  Split split;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!(times[rows[i]] < cut)) continue;
    split.train.push_back(rows[i]);
    if (plan.groups) trained[static_cast<std::size_t>(groups[i])] = true;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool seen = plan.groups && trained[static_cast<std::size_t>(groups[i])];
    if (times[rows[i]] >= cut && !seen) split.test.push_back(rows[i]);
  }
  if (split.test.empty()) {
    refuse_setting("fold-by", "Every {} in the latest rows occurs earlier too, so none is left for testing.",
                   in_quotes(plan.groups->name()));
  }
  return split;
}

}  // namespace

Scheme default_scheme(std::size_t rows) {
  constexpr std::size_t enough_to_hold_out = 5000;
  return rows < enough_to_hold_out ? Scheme::Folds : Scheme::HoldOut;
}

std::vector<std::uint8_t> assign_folds(std::span<const Row> rows, const SplitPlan& plan) {
  const Units units = units_of(rows, plan);
  const std::size_t folds = std::min(static_cast<std::size_t>(std::clamp(plan.folds, 2, 255)), units.sizes.size());
  return deal(units, std::vector<double>(folds, 1), plan.seed);
}

std::vector<Split> make_splits(std::span<const Row> rows, const SplitPlan& plan) {
  std::vector<Split> splits;
  if (plan.scheme == Scheme::Time) {
    splits.push_back(split_by_time(rows, plan));
  } else if (plan.scheme == Scheme::HoldOut) {
    splits.push_back(
        testing_part(rows, deal(units_of(rows, plan), {1 - plan.test_share, plan.test_share}, plan.seed), 1));
  } else {
    const std::vector<std::uint8_t> folds = assign_folds(rows, plan);
    const int last = std::ranges::max(folds);
    for (int fold = 0; fold <= last; ++fold)
      splits.push_back(testing_part(rows, folds, static_cast<std::uint8_t>(fold)));
  }
  return splits;
}

std::vector<Code> group_codes(const Column& column, std::span<const Row> rows) {
  // Most ids are small whole numbers, which a list finds many times faster than a hash table.
  std::vector<Code> listed(column.is_category() ? column.levels().size() : column.size() + 1, blank_code);
  std::unordered_map<double, Code> hashed;
  const auto code_of = [&](Row row) -> Code& {
    const double key = column.is_category() ? column.codes()[row] : column.numbers()[row];
    const bool fits_the_list = key >= 0 && key < static_cast<double>(listed.size()) && key == std::floor(key);
    return fits_the_list ? listed[static_cast<std::size_t>(key)] : hashed.try_emplace(key, blank_code).first->second;
  };
  std::vector<Code> codes;
  codes.reserve(rows.size());
  Code next = 0;
  for (const Row row : rows) {
    Code own = blank_code;
    Code& code = column.is_blank_at(row) ? own : code_of(row);
    if (code == blank_code) code = next++;
    codes.push_back(code);
  }
  return codes;
}

Rows tested_rows(std::span<const Split> splits) {
  Rows rows;
  for (const Split& split : splits) {
    append(rows, split.test);
    std::inplace_merge(rows.begin(), rows.end() - std::ssize(split.test), rows.end());
  }
  return rows;
}

std::string describe_splits(const SplitPlan& plan, std::span<const Split> splits) {
  const Split& first = splits.front();
  std::string text;
  if (plan.scheme == Scheme::Folds) {
    text =
        fmt::format("The rows were dealt into {} folds, and each fold was predicted by a model fitted on the others.",
                    splits.size());
  } else if (plan.scheme == Scheme::HoldOut) {
    text = fmt::format("{} were held out at random, and predicted by a model fitted on the other {}.",
                       counted(first.test.size(), "row"), counted(first.train.size(), "row"));
  } else {
    const Row earliest = std::ranges::min(first.test, {}, [&](Row row) { return plan.time->numbers()[row]; });
    text = fmt::format("The {} with {} from {} on were predicted by a model fitted on the {} before them.",
                       counted(first.test.size(), "row"), in_quotes(plan.time->name()), plan.time->text(earliest),
                       counted(first.train.size(), "row"));
  }
  if (plan.groups)
    text += fmt::format(" Rows with the same {} were never on both sides.", in_quotes(plan.groups->name()));
  return text;
}

}  // namespace assay::evaluate
