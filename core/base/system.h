#pragma once

#include <cstddef>
#include <filesystem>
#include <system_error>

/// Every call that is particular to the operating system. A port replaces system.cpp alone.
namespace assay::os {

/// Of the last call that failed on this thread.
std::error_code last_error();

std::error_code write_access(const std::filesystem::path& path);

/// Fails if the name is taken. Only its owner can read a private one.
std::error_code create_empty_file(const std::filesystem::path& path, bool is_private);
std::error_code sync_to_disk(const std::filesystem::path& path);

/// Gives a new file the owner, group and permissions of an old one, if that exists, as far as this user may.
void copy_access(const std::filesystem::path& old_file, const std::filesystem::path& new_file);

/// Safe in a signal handler.
void remove_file(const std::filesystem::path& path) noexcept;

/// Has Ctrl+C, a kill or a hang-up call `clean_up` before it ends the program, and a limit on the size of files fail
/// the write like a full disk.
void on_ending_signals(void (*clean_up)() noexcept);

/// A write to a pipe that has no reader then fails, and does not end the program.
void ignore_broken_pipes();

bool errors_go_to_a_terminal();
bool has_display();
std::size_t physical_memory();
void advise_huge_pages(void* memory, std::size_t bytes);

}  // namespace assay::os
