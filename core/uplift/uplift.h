#pragma once

#include "core/study/feature_selector.h"

namespace assay::uplift {

AnalysisKind kind(const study::SelectorFactory& selectors = {});

}  // namespace assay::uplift
