#pragma once

#include <optional>
#include <string_view>

#include "core/table/column.h"

/// The words in dates. Each function takes one in lower case.
namespace assay::reading {

/// From 1 to 12, for a month's name or any start of it, of three letters or more, that no other month shares.
std::optional<int> month_named(std::string_view word);

bool is_weekday(std::string_view word);

/// For UTC, EST and the like.
std::optional<UtcOffset> offset_named(std::string_view word);

}  // namespace assay::reading
