#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

/// The trees of a file of format 1, as the current format has them. No decoder knows of an older format.
namespace assay::format_1 {

/// The text of formats/format-1.json, which the build puts in the program.
std::string_view description();

Json migrate_contents(Json contents);

/// `kind` is the key of the analysis that gave it.
Json migrate_result(const std::string& kind, Json result);

}  // namespace assay::format_1
