#pragma once

#include <QRectF>
#include <optional>

#include "core/analysis/brushing.h"

namespace assay::ui {

/// A mark as it was last painted.
struct PlacedMark {
  MarkPlace place;
  QRectF box;
  std::optional<Qt::Edge> foot;  ///< where a bar or a cell fills from; a point has none
  QRectF label;                  ///< of its value, if that is written beside it
};

inline PlacedMark point_mark(MarkPlace place, QPointF centre) {
  return {place, QRectF(centre - QPointF(0.5, 0.5), QSizeF(1, 1))};
}

}  // namespace assay::ui
