#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace assay::reading {

inline constexpr std::size_t most_columns = 100'000;
inline constexpr std::size_t most_rows = 200'000'000;
inline constexpr std::size_t longest_row_megabytes = 32;
inline constexpr std::size_t longest_row_bytes = longest_row_megabytes << 20;

struct TableSize {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t bytes = 0;
};

/// The bytes that this process may use: the computer's memory, or less in a container or another control group.
/// `root` holds the folders proc and sys.
std::size_t usable_memory(const std::filesystem::path& root = "/");

/// Refuses a table that is past a limit, or would take more than half of that memory.
void check_limits(const std::string& file, const TableSize& size);

}  // namespace assay::reading
