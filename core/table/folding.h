#pragma once

#include <string>
#include <string_view>

namespace assay {

/// UTF-8 text in a form that is equal for texts that differ only in letter case or Unicode normalisation.
std::string case_folded(std::string_view text);

}  // namespace assay
