#pragma once

#include <filesystem>

#include "core/analysis/report.h"

namespace assay::ui {

/// Refuses a name whose extension is that of no format. Needs no QApplication.
void check_report_path(const std::filesystem::path& path);

/// In the format that the extension names. Needs a QApplication, and must run on its thread.
void write_report(const Report& report, const std::filesystem::path& path);

}  // namespace assay::ui
