#pragma once

#include "core/study/coded_sample.h"

namespace assay::study {

/// The columns that stay the same in the rows of one unit, where no column names it; or nothing. They are those on
/// which a row agrees with its closest match, rare values counting most (Fellegi and Sunter 1969).
Key identifying_columns(const CodedSample& sample);

}  // namespace assay::study
