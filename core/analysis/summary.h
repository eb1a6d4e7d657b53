#pragma once

#include <cmath>
#include <string>

#include "core/base/json.h"
#include "core/base/statistics.h"

/// Numbers in what --json prints.
namespace assay {

inline Json number_or_null(double number) { return std::isfinite(number) ? Json(number) : Json(); }

/// Under `key`, `key`_low and `key`_high.
inline void put_estimate(Json& object, const std::string& key, const Estimate& estimate) {
  object[key] = number_or_null(estimate.value);
  object[key + "_low"] = number_or_null(estimate.low);
  object[key + "_high"] = number_or_null(estimate.high);
}

}  // namespace assay
