#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"

/// Recognising names whatever their case and punctuation.
namespace assay::attribution {

using Vocabulary = std::initializer_list<std::string_view>;

/// Whether `text`, without case, spaces or punctuation, is in `vocabulary`.
bool spells(std::string_view text, Vocabulary vocabulary);

/// Without regard to case or surrounding spaces.
bool is_same_event(std::string_view a, std::string_view b);

/// “purchase”, “Conversion” and the like.
bool means_conversion(std::string_view text);

/// The names that analytics tools give to a purchase, such as “af_purchase”.
bool is_purchase_event(std::string_view text);

bool means_refund(std::string_view text);

/// What exports write where they have no id: “0”, “(not set)” and the like.
bool means_unset(std::string_view text);

/// Whether a column's name speaks of an order's id, as “transaction_id” and “Order no.” do.
bool names_an_order(std::string_view name);

/// Whether a column's name speaks of money earned.
bool names_a_value(std::string_view name);

/// “Direct”, “(direct) / (none)” and the like.
bool means_direct(std::string_view text);

/// Without regard to case; a star in the pattern matches any text.
bool matches_pattern(std::string_view typed, std::string_view typed_pattern);

}  // namespace assay::attribution
