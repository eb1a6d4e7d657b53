#pragma once

#include <optional>
#include <vector>

#include "core/analysis/figure.h"

/// From a figure's marks to their rows, and back (Becker and Cleveland 1987, "Brushing scatterplots").
namespace assay {

/// A mark, in the terms of RowPlaces. A cloud's dot has its index in `across`.
struct MarkPlace {
  double across = 0;
  std::uint32_t within = 0;
};

struct PlotRegion {
  double left = 0;
  double right = 0;
  double low = 0;
  double high = 0;
};

/// What a click or a drag has covered.
struct Brush {
  std::vector<MarkPlace> marks;
  std::optional<PlotRegion> region;  ///< of a drag over a cloud
};

/// For each row of a table, 1 if it is selected.
using RowMask = std::vector<std::uint8_t>;

/// Numbers a figure's marks from 0.
class MarkNumbers {
 public:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// Without `by_series`, the marks of all series at one place are one.
  MarkNumbers(const Figure& figure, bool by_series);

  std::uint32_t count() const { return starts_.back(); }
  std::uint32_t of(MarkPlace place) const;

 private:
  bool by_series_;
  std::vector<std::uint32_t> starts_ = {0};  ///< each series' first number, and then the count
  std::vector<std::vector<double>> xs_;      ///< in an XyPlot, each series' places in order
};

/// How much of each mark is selected.
struct MarkShares {
  MarkNumbers numbers;
  std::vector<double> shares;

  double of(MarkPlace place) const;
};

/// Whether marks of the figure can be traced to rows at all.
bool can_be_brushed(const Figure& figure);

/// Each use is one pass over the rows.
class MarkIndex {
 public:
  /// A cloud needs no `places`, unless it draws only a sample.
  MarkIndex(const Figure& figure, RowPlaces places);

  /// Adds the brush's rows to the mask.
  void select(const Brush& brush, RowMask& mask) const;
  MarkShares shares(const RowMask& mask) const;

 private:
  MarkNumbers numbers_;
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> marks_;  ///< of each of `rows_`
  RowPlaces undrawn_;                 ///< all the rows of a cloud that draws only a sample
};

}  // namespace assay
