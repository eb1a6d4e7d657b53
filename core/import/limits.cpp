#include "core/import/limits.h"

#include <algorithm>
#include <fstream>

#include "core/base/refusal.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::reading {

std::size_t usable_memory(const std::filesystem::path& root) {
  std::size_t least = os::physical_memory();
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // "0::/GROUP" in version 2 of control groups, and "4:memory:/GROUP" in version 1.
    std::string_view name = line;
    take_digits(name);
    const bool is_version_2 = take_prefix(name, "::/");
    if (!is_version_2 && !take_prefix(name, ":memory:/")) continue;
    const std::filesystem::path top = root / (is_version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    // The limit of every enclosing group applies. A container sees its own group as the top one.
    for (std::filesystem::path group = name;; group = group.parent_path()) {
      std::ifstream limit(top / group / (is_version_2 ? "memory.max" : "memory.limit_in_bytes"));
      if (std::size_t bytes = 0; limit >> bytes) least = std::min(least, bytes);
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

void check_limits(const std::string& file, const TableSize& size) {
  static const auto memory = static_cast<double>(usable_memory());
  constexpr double gigabyte = 1 << 30;
  if (size.columns > most_columns) {
    refuse("{} has {}, and the limit is {}.", file, counted(size.columns, "column"), counted(most_columns, "column"));
  }
  if (size.rows > most_rows) refuse("{} has more than {}, which is the limit.", file, counted(most_rows, "row"));
  if (const auto needed = static_cast<double>(size.bytes); needed > memory / 2) {
    refuse(
        "{} needs at least {:.1f} GB of memory, and the limit is half of the {:.1f} GB that is available. Read fewer "
        "rows or columns.",
        file, needed / gigabyte, memory / gigabyte);
  }
}

}  // namespace assay::reading
