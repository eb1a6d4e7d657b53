#pragma once

#include <QFont>
#include <QImage>
#include <filesystem>

#include "core/analysis/figure.h"

namespace assay::ui {

/// A figure as it leaves the program: in the light theme, whatever the window's.
struct Picture {
  const Figure& figure;
  const FigureLook& look;
  QSize size;
  bool titled = true;
};

/// A font with Arial's widths, which every reader has, so that an SVG's text takes the room that was measured for it.
QFont export_font(int pixels);

/// The height that suits the figure at this width, without a title.
int picture_height(const Figure& figure, const FigureLook& look, int width);

void paint_picture(QPainter& painter, const Picture& picture);

/// At twice the size, to stay sharp.
QImage picture_image(const Picture& picture);

/// One <svg> element, without ids, that can stand alone or within a page.
QString picture_svg(const Picture& picture);

/// The content for a file of this name: PNG, SVG or PDF, as its extension says. Any other is refused.
QByteArray picture_file(const Picture& picture, const std::filesystem::path& path);

}  // namespace assay::ui
