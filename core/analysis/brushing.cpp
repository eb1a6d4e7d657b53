#include "core/analysis/brushing.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"

namespace assay {
namespace {

/// A histogram's columns, or else the first series that is more than a line of reference.
const Series* leading_series(const XyPlot& plot) {
  auto found = std::ranges::find(plot.series, Mark::Columns, &Series::mark);
  if (found == plot.series.end()) {
    found = std::ranges::find_if(plot.series, [](const Series& series) { return series.mark != Mark::DashedLine; });
  }
  return found == plot.series.end() ? nullptr : &*found;
}

std::vector<double> places_in_order(const Series& series) {
  std::vector<double> xs = series.x;
  std::erase_if(xs, is_blank);
  std::ranges::sort(xs);
  return xs;
}

/// A tie goes up, for a bin holds its lower edge.
std::size_t nearest_place(const std::vector<double>& xs, double x) {
  const auto above = static_cast<std::size_t>(std::ranges::lower_bound(xs, x) - xs.begin());
  return above == xs.size() || (above > 0 && x - xs[above - 1] < xs[above] - x) ? above - 1 : above;
}

}  // namespace

MarkNumbers::MarkNumbers(const Figure& figure, bool by_series) : by_series_(by_series) {
  const auto add_series = [this](std::size_t count, std::size_t marks) {
    for (std::size_t i = 0; i < count; ++i) starts_.push_back(starts_.back() + static_cast<std::uint32_t>(marks));
  };
  if (const auto* bars = std::get_if<BarPlot>(&figure.plot)) {
    add_series(by_series ? bars->series.size() : 1, bars->categories.size());
  } else if (const auto* map = std::get_if<HeatMap>(&figure.plot)) {
    add_series(by_series ? map->row_names.size() : 1, map->column_names.size());
  } else if (const auto* cloud = std::get_if<CloudPlot>(&figure.plot)) {
    add_series(1, cloud->rows.size());
  } else if (const auto* plot = std::get_if<XyPlot>(&figure.plot)) {
    for (const Series& series : plot->series) {
      if (by_series || &series == leading_series(*plot))
        add_series(1, xs_.emplace_back(places_in_order(series)).size());
    }
  }
}

std::uint32_t MarkNumbers::of(MarkPlace place) const {
  const std::size_t series = by_series_ ? place.within : 0;
  if (series + 1 >= starts_.size() || is_blank(place.across)) return none;
  const std::uint32_t marks = starts_[series + 1] - starts_[series];
  if (marks == 0) return none;
  const double index = xs_.empty() ? place.across : static_cast<double>(nearest_place(xs_[series], place.across));
  return index >= 0 && index < marks ? starts_[series] + static_cast<std::uint32_t>(index) : none;
}

double MarkShares::of(MarkPlace place) const {
  const std::uint32_t mark = numbers.of(place);
  return mark == MarkNumbers::none ? 0 : shares[mark];
}

bool can_be_brushed(const Figure& figure) {
  const auto* cloud = std::get_if<CloudPlot>(&figure.plot);
  return cloud ? !cloud->rows.empty() : figure.leads_to_rows;
}

MarkIndex::MarkIndex(const Figure& figure, RowPlaces places)
    : numbers_(figure, !places.within.empty() && !std::holds_alternative<CloudPlot>(figure.plot)) {
  if (const auto* cloud = std::get_if<CloudPlot>(&figure.plot)) {
    rows_ = cloud->rows;
    marks_.resize(rows_.size());
    std::iota(marks_.begin(), marks_.end(), 0);
    if (!places.heights.empty()) undrawn_ = std::move(places);
    return;
  }
  rows_ = std::move(places.rows);
  marks_.resize(rows_.size());
  parallel_blocks(rows_.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      marks_[i] = numbers_.of({places.across[i], places.within.empty() ? 0 : places.within[i]});
    }
  });
}

void MarkIndex::select(const Brush& brush, RowMask& mask) const {
  if (brush.region && !undrawn_.rows.empty()) {
    const auto [left, right, low, high] = *brush.region;
    for (std::size_t i = 0; i < undrawn_.rows.size(); ++i) {
      const double x = undrawn_.across[i];
      const double y = undrawn_.heights[i];
      mask[undrawn_.rows[i]] |= static_cast<int>(x >= left) & (x <= right) & (y >= low) & (y <= high);
    }
    return;
  }
  // One more, for the rows that are in no mark, so that the pass has no branch.
  std::vector<std::uint8_t> is_covered(numbers_.count() + 1);
  for (const MarkPlace place : brush.marks) is_covered[std::min(numbers_.of(place), numbers_.count())] = 1;
  is_covered.back() = 0;
  const std::uint32_t last = numbers_.count();
  for (std::size_t i = 0; i < rows_.size(); ++i) mask[rows_[i]] |= is_covered[std::min(marks_[i], last)];
}

MarkShares MarkIndex::shares(const RowMask& mask) const {
  const std::uint32_t last = numbers_.count();
  std::vector<std::array<std::uint32_t, 2>> counts(last + 1);  // not selected, and selected
  for (std::size_t i = 0; i < rows_.size(); ++i) ++counts[std::min(marks_[i], last)][mask[rows_[i]]];
  MarkShares result{numbers_, std::vector<double>(last)};
  for (std::uint32_t mark = 0; mark < last; ++mark) {
    const auto [others, selected] = counts[mark];
    if (selected > 0) result.shares[mark] = selected / (static_cast<double>(others) + selected);
  }
  return result;
}

}  // namespace assay
