#include "core/import/limits.h"

#include <unistd.h>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::reading {

void check_limits(const std::string& file, const TableSize& size) {
  static const double memory =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  constexpr double gigabyte = 1 << 30;
  if (size.columns > most_columns) {
    refuse("{} has {}, and the limit is {}.", file, counted(size.columns, "column"), counted(most_columns, "column"));
  }
  if (size.rows > most_rows) refuse("{} has more than {}, which is the limit.", file, counted(most_rows, "row"));
  if (const auto needed = static_cast<double>(size.bytes); needed > memory / 2) {
    refuse(
        "{} needs at least {:.1f} GB of memory, and the limit is half of this computer's {:.1f} GB. Read fewer rows "
        "or columns.",
        file, needed / gigabyte, memory / gigabyte);
  }
}

}  // namespace assay::reading
