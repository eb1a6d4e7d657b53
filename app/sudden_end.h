#pragma once

/// Failures that a library reports by ending the program, where no caller can catch them.
namespace assay::app {

/// Prints the message and the library's own words, removes unfinished files and exits as refused, without unwinding.
[[noreturn]] void end_at_once(const char* message, const char* cause) noexcept;

/// From here on, signals and exceptions on a library's threads leave no unfinished file. oneTBB throws there when it
/// has no memory to start another thread.
void prepare_for_sudden_end();

}  // namespace assay::app
