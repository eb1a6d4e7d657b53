#pragma once

#include <QPolygonF>

namespace assay::ui {

/// A line, in pixels, without the points that make no visible difference to it. Its ends and spikes stay.
QPolygonF thinned(const QPolygonF& line);

}  // namespace assay::ui
