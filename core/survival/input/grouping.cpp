#include "core/survival/input/grouping.h"

#include <algorithm>

#include "core/base/wording.h"
#include "core/evaluate/bands.h"
#include "core/learn/sampling.h"

namespace assay::survival {
namespace {

constexpr std::size_t most_groups = 6;

}  // namespace

Grouping::Grouping(const Column& column) : column_(column) {
  if (column.is_category()) {
    group_levels();
  } else {
    group_numbers();
  }
  names_.emplace_back("(blank)");
}

void Grouping::group_levels() {
  const Names& levels = column_.levels();
  std::vector<std::size_t> counts(levels.size());
  for (const Code code : column_.codes()) {
    if (code != blank_code) ++counts[static_cast<std::size_t>(code)];
  }
  Rows order = all_rows(levels.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row level) { return counts[level]; });
  const std::size_t named = levels.size() <= most_groups ? levels.size() : most_groups - 1;
  by_level_.assign(levels.size(), named);
  for (const Row level : std::span(order).first(named)) {
    by_level_[level] = names_.size();
    names_.push_back(levels[level]);
  }
  if (named < levels.size()) names_.push_back(counted(levels.size() - named, "other"));
}

void Grouping::group_numbers() {
  const auto worded = [&](double number) {
    const bool is_whole = column_.type() == ColumnType::Number && number == std::round(number);
    return is_whole ? in_words(number, NumberStyle::Count) : evaluate::number_in_words(column_.type(), number);
  };
  std::vector<double> sorted;
  for (const Row row : learn::spread_sample(all_rows(column_.size()), 20'000)) {
    if (!column_.is_blank_at(row)) sorted.push_back(column_.numbers()[row]);
  }
  if (sorted.empty()) sorted = {0};
  std::ranges::sort(sorted);
  std::ranges::unique_copy(sorted, std::back_inserter(tops_));
  if (tops_.size() <= most_groups) {
    std::ranges::transform(tops_, std::back_inserter(names_), worded);
    tops_.pop_back();
    return;
  }
  tops_.clear();
  for (const std::size_t quarter : {1, 2, 3}) {
    const double top =
        std::min(sorted[quarter * sorted.size() / 4], *(std::ranges::lower_bound(sorted, sorted.back()) - 1));
    if (contains(tops_, top)) continue;
    names_.push_back(tops_.empty() ? "up to " + worded(top) : "over " + worded(tops_.back()) + ", to " + worded(top));
    tops_.push_back(top);
  }
  names_.push_back("over " + worded(tops_.back()));
}

std::size_t Grouping::group_of(Row row) const {
  if (column_.is_blank_at(row)) return names_.size() - 1;
  if (column_.is_category()) return by_level_[static_cast<std::size_t>(column_.codes()[row])];
  return static_cast<std::size_t>(std::ranges::lower_bound(tops_, column_.numbers()[row]) - tops_.begin());
}

}  // namespace assay::survival
