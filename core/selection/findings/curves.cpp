#include "core/selection/findings/curves.h"

#include <algorithm>

#include "core/analysis/series.h"

namespace assay::selection {

Series error_series(const Selection& selection, std::string name, Ink ink) {
  Series series{.name = std::move(name), .ink = ink};
  for (std::size_t size = 0; size < selection.curve.size(); ++size)
    add_point(series, static_cast<double>(size), selection.curve[size]);
  return series;
}

Series everything_series(const ViewModel& view_model, std::size_t size) {
  const double error = view_model.verification->error(view_model.verification->everything).value;
  return {.name = "With " + all_in_words(view_model.outcome),
          .mark = Mark::DashedLine,
          .ink = neutral_ink,
          .x = {0, static_cast<double>(std::max<std::size_t>(size, 1))},
          .y = {error, error}};
}

void add_error_bar(BarPlot& plot, std::string name, const Estimate& error, Ink ink) {
  plot.categories.push_back(std::move(name));
  add_bar(plot.series.front(), error);
  plot.series.front().inks.push_back(ink);
}

}  // namespace assay::selection
