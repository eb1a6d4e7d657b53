#pragma once

#include <string>
#include <string_view>

#include "core/base/text.h"

/// What the names of columns and values suggest.
namespace assay::evaluate {

/// Trimmed, with ASCII letters in lower case.
std::string folded(std::string_view text);

/// Whether any of the name's words is in `wanted`, a list parted by spaces.
bool has_word(std::string_view name, std::string_view wanted);

/// "id", "OrderID", "row_number", "Unnamed: 0".
bool is_named_like_id(std::string_view name);

/// "customer_id", "PatientNo", "id".
bool is_named_like_person_id(std::string_view name);

/// "customer", "User".
bool is_named_like_person(std::string_view name);

/// Any word of it: "account", "Subject code".
bool is_named_after_person(std::string_view name);

/// "store", "SKU", "product_name".
bool is_named_after_place_or_product(std::string_view name);

}  // namespace assay::evaluate
