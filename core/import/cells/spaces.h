#pragma once

#include <string>
#include <string_view>

namespace assay::reading {

/// With a plain space for each no-break, thin or other space, and without the marks that only guide line breaks.
std::string with_plain_spaces(std::string_view text);

}  // namespace assay::reading
