#pragma once

#include <nlohmann/json.hpp>

namespace assay {

/// Keys are sorted, so equal results print equal bytes.
using Json = nlohmann::json;

}  // namespace assay
