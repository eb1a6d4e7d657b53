#include "core/import/csv/csv_reader.h"
#include "core/import/packed/packed_reader.h"
#include "core/import/reader.h"
#include "core/import/server/server_reader.h"
#include "core/import/sqlite/sqlite_reader.h"
#include "core/import/workbook/workbook_reader.h"

namespace assay::reading {

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all{server_reader(),   folder_reader(), sqlite_reader(),
                                       workbook_reader(), packed_reader(), csv_reader()};
  return all;
}

const Reader& reader_for(const std::filesystem::path& locator) {
  return *std::ranges::find_if(readers(), [&](const Reader& reader) { return reader.recognises(locator); });
}

}  // namespace assay::reading
