#pragma once

#include <string_view>

/// An apostrophe keeps a spreadsheet from running text as a formula.
namespace assay::reading {

/// Also true of such text behind apostrophes of its own, so that the guard can be told from them.
bool needs_guard(std::string_view text);

/// Undoes the guard.
inline std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace assay::reading
