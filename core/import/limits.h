#pragma once

#include <cstddef>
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

/// Refuses a table that is past a limit, or would take more than half of the computer's memory.
void check_limits(const std::string& file, const TableSize& size);

}  // namespace assay::reading
