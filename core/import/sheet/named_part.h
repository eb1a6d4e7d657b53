#pragma once

#include <functional>
#include <string>

#include "core/import/reader.h"

namespace assay::reading {

/// One of the things that a source holds under names: a workbook's sheets, or an archive's files. The option `table`
/// names it, and after a slash any table within it: "Sales", or "2024.xlsx/Sales".
struct NamedPart {
  std::size_t index = 0;
  std::string name;
  std::string within;  ///< what is left of the option
};

/// The first `offered` of the `names` are to choose from, and the rest can only be asked for. Asks unless `wanted`
/// names one, or only one is offered.
NamedPart choose_part(const Names& names, std::size_t offered, const std::string& wanted, const std::string& file,
                      std::string_view noun);

/// Calls `read` with the request for what is within the part. The tables that it names or asks about come back under
/// their full names.
RawTable read_part(const NamedPart& part, ReadRequest request, const std::function<RawTable(const ReadRequest&)>& read);

}  // namespace assay::reading
