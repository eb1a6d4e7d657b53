#pragma once

#include <string_view>
#include <vector>

#include "core/prepare/expressions/term.h"

namespace assay::expressions {

enum class Parameter {
  Any,
  Truth,
  Number,
  Text,
  Time,      ///< or, as in SQLite, a number of days or seconds
  Date,      ///< a date, and nothing else
  Modifier,  ///< such as '+30 days'
  Result,    ///< may become the function's result
};

enum class Extra { None, RepeatsLast };

/// A function that the editor offers. SQLite's others work too, without help or checks.
struct Function {
  std::string_view usage;  ///< "left(text, [count])", where square brackets hold what may be left out
  std::string_view help;
  Meaning gives;  ///< Unknown where the Result parameters decide
  std::vector<Parameter> parameters;
  std::size_t required = 1;
  Extra extra = Extra::None;

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
};

struct Topic {
  std::string_view title;
  std::vector<Function> functions;
};

/// In the order of the editor's menu.
const std::vector<Topic>& topics();

/// In any letter case, and also by another program's name for it. Null if there is none.
const Function* find_function(std::string_view name);

/// A call, with each argument converted. Refuses what would be silently wrong, or different on each run.
Term called(std::string_view name, std::vector<Term> arguments);

}  // namespace assay::expressions
