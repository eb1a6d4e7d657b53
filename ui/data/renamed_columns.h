#pragma once

#include <QWidget>
#include <functional>

#include "core/prepare/dataset.h"
#include "core/table/namesakes.h"

namespace assay::ui {

/// Gives `answered` the old name of each renamed column: at once if none is lacking, and never if the user cancels.
void ask_about_renamed_columns(const Dataset& dataset, const Source& replacement, QWidget* parent,
                               const std::function<void(const Renaming&)>& answered);

}  // namespace assay::ui
