#include "core/selection/findings/curves.h"

#include <fmt/format.h>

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
  return {.name = fmt::format("All {}", counted(view_model.outcome.screening.features.size(), "feature")),
          .mark = Mark::DashedLine,
          .ink = neutral_ink,
          .x = {0, static_cast<double>(std::max<std::size_t>(size, 1))},
          .y = {error, error}};
}

}  // namespace assay::selection
