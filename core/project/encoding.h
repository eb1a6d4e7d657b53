#pragma once

#include <map>
#include <set>

#include "core/project/parts.h"
#include "core/project/project.h"

namespace assay {

/// The part that holds each result.
using ResultParts = std::map<ResultPointer, std::string>;

/// Writes what `parts` does not hold yet, and returns the names of all that the project uses. `results` is read to
/// spare encoding a result twice, and is left describing this project.
std::set<std::string> encode_project(const Project& project, Parts& parts, ResultParts& results,
                                     const Progress& progress = {});

/// Trusts nothing in the parts.
Project decode_project(const Parts& parts, const Progress& progress = {});

}  // namespace assay
