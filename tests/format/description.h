#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "core/base/json.h"
#include "core/project/project.h"

namespace assay::test {

/// Each released format, with the checksum of its description. No line of this ever changes.
inline const std::map<int, std::uint64_t> released_formats = {
    {1, 0x0837AA3678EBC025},
};

std::filesystem::path description_path(int version);

/// The golden project for ".assay", and its results for ".json".
std::filesystem::path golden_path(int version, std::string_view extension);

/// All that the code declares of the current format.
Json describe_format();

/// What a project's results say, and what its models make of the first rows, by JSON pointer.
Json results_of(const Project& project);

}  // namespace assay::test
