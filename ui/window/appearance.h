#pragma once

namespace assay::ui {

/// The theme that the user last chose, or else the one nearer to the desktop's.
void apply_saved_theme();
void choose_theme(bool dark);

}  // namespace assay::ui
