#pragma once

#include <filesystem>

/// Files that hold part of the user's data, and must not outlast a program that is cut short.
namespace assay {

/// Call it before the file is made. The name must not be used again, for it is never forgotten.
void note_unfinished_file(const std::filesystem::path& path);

/// Safe in a signal handler.
void remove_unfinished_files() noexcept;

/// Has Ctrl+C, a kill or a hang-up remove them before it ends the program, and a limit on the size of files fail the
/// write like a full disk.
void remove_unfinished_files_on_signals();

}  // namespace assay
