#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "core/base/schema.h"

namespace assay::app {

/// A flag for each field, under `group` in the help. Parsing puts into `values` only those that were given.
void add_fields(CLI::App& command, const std::vector<Field>& fields, const std::string& group, Values& values);

}  // namespace assay::app
