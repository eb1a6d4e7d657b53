#pragma once

#include <QRectF>

#include "core/analysis/figure.h"

/// A window is the part of a plot on show, as fractions of the whole from its top left.
namespace assay::ui {

inline constexpr QRectF whole_window(0, 0, 1, 1);

/// How much one press of a key or button magnifies.
inline constexpr double zoom_step = 1.6;

/// The look's window. Whatever a file held, it lies within the plot and is no smaller than `closest`.
QRectF window_of(const FigureLook& look, QSizeF closest);

FigureLook with_window(FigureLook look, const QRectF& window, QSizeF closest);

/// Magnifies by `factor` about `anchor`, which is in fractions of the window and stays where it is.
QRectF magnified(const QRectF& window, double factor, QPointF anchor, QSizeF closest);

/// The `part` of the window, given in fractions of it.
QRectF part_of(const QRectF& window, const QRectF& part);

/// Where the whole plot lies when its `window` fills `area`.
QRectF whole_in(const QRectF& area, const QRectF& window);

}  // namespace assay::ui
