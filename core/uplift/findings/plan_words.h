#pragma once

#include <string>

#include "core/uplift/findings/view_model.h"

/// A plan in words, for the headline and the Decision tab.
namespace assay::uplift {

/// "everyone with “call”", "the top 25% with “call”", "no one".
std::string plan_name(const ViewModel& view_model, const Plan& plan);

/// "a profit of 6,102 (4,500 to 7,700)", or without prices the outcomes gained.
std::string yield_in_words(const ViewModel& view_model, const Plan& plan);

/// The cost or the value at which a plan that treats someone just pays, in terms of what the user has entered.
std::string break_even_in_words(const ViewModel& view_model, const Plan& plan);

/// How a targeted plan stands to the best that needs no model.
std::string lead_in_words(const ViewModel& view_model, const Plan& plan);

}  // namespace assay::uplift
