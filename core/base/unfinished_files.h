#pragma once

#include <filesystem>

/// Files that hold part of the user's data, and must not outlast a program that is cut short.
namespace assay {

/// Call it before the file is made. The name must not be used again, for it is never forgotten.
void note_unfinished_file(const std::filesystem::path& path);

/// Safe in a signal handler.
void remove_unfinished_files() noexcept;

void remove_unfinished_files_on_signals();

}  // namespace assay
