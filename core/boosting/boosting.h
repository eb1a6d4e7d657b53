#pragma once

#include "core/study/feature_selector.h"

namespace assay::boosting {

AnalysisKind kind(const study::SelectorFactory& selectors = {});

}  // namespace assay::boosting
