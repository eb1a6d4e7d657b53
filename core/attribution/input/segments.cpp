#include "core/attribution/input/segments.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr std::size_t most_segments = 50;

bool has_few_numbers(const Column& column) {
  std::set<double> distinct;
  for (const double number : column.numbers()) {
    if (!is_blank(number) && distinct.insert(number).second && distinct.size() > most_segments) return false;
  }
  return true;
}

}  // namespace

Segments::Segments(const Table& table, const Settings& settings) {
  if (settings.by.empty()) return;
  column_ = table.column(settings.by, "by");
  if (has_few_numbers(*column_)) {
    take_levels();
  } else {
    take_numbers();
  }
  names_.emplace_back("(blank)");
}

void Segments::take_levels() {
  column_ = column_->as_category();
  const Names& levels = column_->levels();
  std::vector<std::size_t> sizes(levels.size());
  for (const Code code : column_->codes()) {
    if (code != blank_code) ++sizes[static_cast<std::size_t>(code)];
  }
  Rows order = all_rows(levels.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row level) { return sizes[level]; });
  const std::size_t named = levels.size() > most_segments ? most_segments - 1 : levels.size();
  of_level_.assign(levels.size(), static_cast<std::uint32_t>(named));
  for (std::uint32_t rank = 0; rank < named; ++rank) {
    of_level_[order[rank]] = rank;
    names_.push_back(levels[order[rank]]);
  }
  if (named < levels.size()) names_.push_back(fmt::format("({})", counted(levels.size() - named, "other")));
}

void Segments::take_numbers() {
  constexpr std::size_t ranges = 5;
  std::vector<double> numbers;
  std::ranges::remove_copy_if(column_->numbers(), std::back_inserter(numbers), is_blank);
  const double least = std::ranges::min(numbers);
  const NumberStyle style = column_->type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain;
  std::string from;
  for (std::size_t range = 1; range < ranges; ++range) {
    const auto start = numbers.begin() + static_cast<std::ptrdiff_t>(range * numbers.size() / ranges);
    std::ranges::nth_element(numbers, start);
    const std::string to = in_words(*start, style);
    if (*start == least || to == from) continue;
    starts_.push_back(*start);
    names_.push_back(from.empty() ? "under " + to : fmt::format("{} to under {}", from, to));
    from = to;
  }
  names_.push_back((from.empty() ? in_words(least, style) : from) + " and over");
}

std::uint32_t Segments::of(Row row, Row fallback) const {
  if (!column_) return 0;
  if (column_->is_blank_at(row)) row = fallback;
  if (column_->is_blank_at(row)) return static_cast<std::uint32_t>(names_.size() - 1);
  if (column_->is_category()) return of_level_[static_cast<std::size_t>(column_->codes()[row])];
  return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, column_->numbers()[row]) - starts_.begin());
}

}  // namespace assay::attribution
