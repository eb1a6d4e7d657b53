#pragma once

#include <QColor>

namespace assay::ui {

/// `from`, moved the `share` of the way to `to`.
QColor mixed(const QColor& from, const QColor& to, double share);
QColor translucent(QColor colour, double opacity);

/// Near black or white, whichever reads better on `ground`.
QColor legible_on(const QColor& ground);

}  // namespace assay::ui
