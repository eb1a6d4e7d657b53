#pragma once

#include <filesystem>
#include <string>

#include "core/analysis/report.h"

/// The two jobs that need Qt. Each makes the program's one QApplication.
namespace assay::app {

/// Returns once the window is closed. `file` may be empty.
void run_window(const std::string& file);

void write_report_without_display(const Report& report, const std::filesystem::path& path);

}  // namespace assay::app
