#pragma once

#include <filesystem>

#include "core/analysis/report.h"

namespace assay::ui {

/// Refuses a name that does not end in .html, .htm or .pdf. Needs no QApplication.
void check_report_path(const std::filesystem::path& path);

/// Writes HTML or PDF, as the extension says, and refuses any other. Needs a QApplication, and must run on its thread.
void write_report(const Report& report, const std::filesystem::path& path);

}  // namespace assay::ui
