#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/values.h"
#include "core/prepare/expressions/functions.h"

/// What an editor can offer, given the unfinished expression before its cursor.
namespace assay::expressions {

struct Completion {
  std::string label;
  std::string text;  ///< takes the place of what was typed
};

struct Completions {
  std::string typed;  ///< the start of a name, with any opening quote
  std::vector<Completion> offers;
};

/// Columns and then functions. Nothing once a column's name or a keyword is whole, so that Enter then ends the editing.
Completions completions(std::string_view before, const Names& columns);

/// Whether a quote or a bracket is still open, or an operator comes last.
bool is_unfinished(std::string_view expression);

/// The innermost function whose bracket is still open, or null.
const Function* function_being_typed(std::string_view before);

}  // namespace assay::expressions
