#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

/// Telling what a file is from its first bytes.
namespace assay::reading {

/// Refuses what is not a readable file.
std::ifstream open_input(const std::filesystem::path& path);

/// Fewer than `count` only from a smaller file.
std::string first_bytes(const std::filesystem::path& path, std::size_t count);

/// A file on disk, or one that was unpacked into memory, whose path then only names it.
struct InputFile {
  std::filesystem::path path;
  std::optional<std::string_view> unpacked;

  std::string start(std::size_t count) const {
    return unpacked ? std::string(unpacked->substr(0, count)) : first_bytes(path, count);
  }
};

inline constexpr std::string_view zip_signature = "PK\x03\x04";

/// Refuses formats that are not tables of text, saying what to do instead.
void refuse_other_formats(const std::filesystem::path& path, std::string_view start);

/// Refuses bytes that are not text in any encoding that extends ASCII.
void refuse_binary(const std::filesystem::path& path, std::string_view start);

}  // namespace assay::reading
