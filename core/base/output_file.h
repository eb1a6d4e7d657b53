#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace assay {

/// Refuses a folder, a read-only file, and a file in a folder that is missing or read-only.
void check_writable(const std::filesystem::path& path);

/// Has `write` fill a sibling of `path`, syncs it and renames it into place, so that a full disk or a kill leaves the
/// old file whole. If `write` throws, the sibling is removed.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path& sibling)>& write);

void replace_file_with(const std::filesystem::path& path, std::string_view content);

/// Refuses an output that is one of the inputs, under any name, or a table in a folder that is one.
void check_not_an_input(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace assay
