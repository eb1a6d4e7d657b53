#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

struct DatabaseTable {
  std::string name;
  bool is_view = false;
};

/// Tables and views, in order of name.
std::vector<DatabaseTable> database_tables(const std::filesystem::path& path);

}  // namespace assay
