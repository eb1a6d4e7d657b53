#include "core/import/csv/faults.h"

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"

namespace assay::reading {

void Fault::raise(const TextFile& file, std::size_t first_line) const {
  if (kind == Kind::Undecodable) throw Undecodable{first_line + line};
  const std::string place = fmt::format("{}, line {}", file.name(), first_line + line);
  if (kind == Kind::UnclosedQuote) {
    refuse("{}: a cell opens with a quote that is never closed. Close or remove it.", place);
  }
  if (kind == Kind::LongRow) {
    refuse("{}: the row is longer than the limit of {} MB. It may hold a quote that is never closed.", place,
           longest_row_megabytes);
  }
  refuse(
      "{}: the row has {}, but the table has {}. A value that holds the separator must be in quotes; or else the "
      "separator or the header line is not the right one.",
      place, counted(cells, "cell"), counted(expected_cells, "column"));
}

std::optional<Fault> encoding_fault(std::string_view text) {
  const std::size_t valid = valid_utf8_length(text);
  if (valid == text.size()) return std::nullopt;
  return Fault{Fault::Kind::Undecodable, count_line_ends(text.substr(0, valid))};
}

}  // namespace assay::reading
