#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

/// Telling what a file is from its first bytes.
namespace assay::reading {

/// Refuses what is not a readable file.
std::ifstream open_input(const std::filesystem::path& path);

/// Fewer than `count` only from a smaller file.
std::string first_bytes(const std::filesystem::path& path, std::size_t count);

/// Refuses workbooks, archives and other formats that are not tables of text, saying what to do instead.
void refuse_other_formats(const std::filesystem::path& path, std::string_view start);

/// Refuses bytes that are not text in any encoding that extends ASCII.
void refuse_binary(const std::filesystem::path& path, std::string_view start);

}  // namespace assay::reading
