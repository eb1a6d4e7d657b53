#pragma once

#include <optional>

#include "core/explore/building.h"

class QMimeData;

namespace assay::ui {

/// A column on its way from the list, or from a zone. The caller owns it.
QMimeData* column_drag(const std::string& column, const std::string& from_zone = {});

/// The move that dropping it on a zone makes, if it is a column.
std::optional<explore::Move> move_on_drop(const QMimeData& dragged, const std::string& zone);

}  // namespace assay::ui
