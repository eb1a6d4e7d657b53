#pragma once

#include "core/selection/outcome.h"
#include "core/selection/view.h"
#include "core/study/feature_selector.h"

/// Repeats a selection inside the evaluation splits of a model that is built on it.
namespace assay::selection {

/// For a selection of the project, with all its settings. Refuses one that kept no feature. Columns that the model
/// has `included`, and that the selection never weighed, are used beside its choice.
study::SelectorPointer make_selector(const Outcome& outcome, const View& view, const Names& included);

/// For one that `values` describe, by selector_fields() or as FeatureSelector::settings() gave them.
study::SelectorPointer make_selector(const Values& values);

/// How a script, which has no selection to refer to, describes one.
std::vector<Field> selector_fields();

}  // namespace assay::selection
