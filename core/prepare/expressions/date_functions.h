#pragma once

#include <string_view>

namespace assay::expressions {

class Engine;

/// Dates travel as moment_text(). Their parts are read on their own clock, and never on the computer's.
void define_date_functions(Engine& engine);

/// Whether date(x, modifier) understands it.
bool is_date_modifier(std::string_view modifier);

}  // namespace assay::expressions
