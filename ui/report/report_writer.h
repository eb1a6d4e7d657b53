#pragma once

#include <filesystem>

#include "core/analysis/report.h"

namespace assay::ui {

/// Writes HTML or PDF, as the extension says, and refuses any other. Needs a QApplication, and must run on its thread.
void write_report(const Report& report, const std::filesystem::path& path);

}  // namespace assay::ui
