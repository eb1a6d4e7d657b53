#pragma once

#include <filesystem>

#include "core/project/project.h"

namespace assay {

inline constexpr std::string_view project_extension = ".assay";

/// By its name or its first bytes.
bool is_project_file(const std::filesystem::path& path);

/// Atomic: whatever goes wrong, the old file stays whole. Refuses to overwrite one of the project's inputs.
void save_project(const Project& project, const std::filesystem::path& path, const Progress& progress = {});

/// Refuses a foreign or damaged file by name, and a newer one with stored::NewerFormat.
Project open_project(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace assay
