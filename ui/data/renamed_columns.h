#pragma once

#include <QWidget>
#include <map>
#include <optional>
#include <string>

#include "core/prepare/dataset.h"

namespace assay::ui {

/// The `renamed` argument of replace_source(), or nothing if the user cancels. Asks only if columns are lacking.
std::optional<std::map<std::string, std::string>> ask_about_renamed_columns(const Dataset& dataset,
                                                                            const Source& replacement, QWidget* parent);

}  // namespace assay::ui
