#pragma once

#include "core/study/feature_selector.h"

namespace assay::selection {

const AnalysisKind& kind();

/// Lets a model stand on a selection.
study::SelectorFactory selector_factory();

}  // namespace assay::selection
