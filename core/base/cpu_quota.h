#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace assay {

/// How many processors' time a container or a service may use, rounded up, or nothing without a limit. It is the
/// tightest limit of this process's control group and those above it, in version 1 or 2, with /proc and /sys in `root`.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace assay
