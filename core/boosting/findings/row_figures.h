#pragma once

#include "core/boosting/findings/view_model.h"

/// What the features do to single rows.
namespace assay::boosting {

/// Needs an explanation.
Figure beeswarm_figure(const ViewModel& view_model, Row chosen);

/// One row's prediction taken apart, by the model that was tested on it if there is one.
struct RowStory {
  std::string words;
  Figure waterfall;
};

RowStory story_of(const ViewModel& view_model, Row row, std::string figure_id);

}  // namespace assay::boosting
