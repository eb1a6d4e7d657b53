#pragma once

#include "core/project/project.h"

namespace assay {

/// Nothing in a copy without rows is about fewer rows than this.
inline constexpr std::size_t smallest_shared_group = 10;

struct CopyWithoutRows {
  Project project;
  Names notes;  ///< what it can no longer do, for whoever makes it
};

/// The project with its columns, steps, settings, findings, models and reports, and with no row.
/// docs/projects.md says what that promises.
CopyWithoutRows without_rows(const Project& project, const Progress& progress = {});

/// Saves that copy, never over a file that data was read from, and returns its notes.
Names save_without_rows(const Project& project, const std::filesystem::path& path, const Progress& progress = {});

}  // namespace assay
