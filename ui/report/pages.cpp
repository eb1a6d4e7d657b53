#include "ui/report/pages.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>
#include <span>

#include "ui/report/paragraph.h"

namespace assay::ui {
namespace {

QRectF text_area() { return QRectF(QPointF(), Pages::size()).adjusted(62, 62, -62, -76); }

double least_height(const Strip& strip) { return strip.height - strip.shrinkable; }

/// Of the strips from `first` that must share a page.
double run_height(const Strips& strips, std::size_t first) {
  double height = least_height(strips[first]);
  for (std::size_t i = first; strips[i].keep_with_next && i + 1 < strips.size(); ++i) {
    height += strips[i + 1].space_above + least_height(strips[i + 1]);
  }
  return height;
}

}  // namespace

std::vector<Page> paginate(const Strips& strips, double height) {
  std::vector<Page> pages(1);
  double used = 0;
  for (std::size_t i = 0; i < strips.size(); ++i) {
    const Strip& strip = strips[i];
    const double run = i > 0 && strips[i - 1].keep_with_next ? least_height(strip) : run_height(strips, i);
    const double needed = strip.space_above + (run <= height ? run : least_height(strip));
    if (used > 0 && (strip.starts_page || used + needed > height)) {
      pages.emplace_back();
      used = strip.heading ? strip.heading->height : 0;
      if (strip.heading) pages.back().push_back({*strip.heading, 0});
    } else if (used > 0) {
      used += strip.space_above;
    }
    const bool squeezed = strip.shrinkable > 0 && used + strip.height > height;
    pages.back().push_back({squeezed ? strip.shortened(height - used) : strip, used});
    used += pages.back().back().strip.height;
  }
  return pages;
}

Pages::Pages(const Outline& outline) : title_(outline.title) {
  Strips strips;
  std::size_t section_start = 0;
  for (const Block& block : outline.blocks) {
    const auto* words = std::get_if<TextBlock>(&block);
    if (words && words->role == TextRole::Section) section_start = strips.size();
    // A heading and a few lines stay with the first plots or table that they introduce.
    if (!words && section_start > 0 && strips.size() - section_start <= 5) {
      for (Strip& strip : std::span(strips).subspan(section_start)) strip.keep_with_next = true;
    }
    if (!words) section_start = 0;
    std::ranges::move(strips_of(block, text_area().size()), std::back_inserter(strips));
  }
  pages_ = paginate(strips, text_area().height());
}

QPageSize Pages::paper() {
  return QPageSize(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter : QPageSize::A4);
}

std::vector<Painting> Pages::paintings(std::size_t page) const {
  const QRectF area = text_area();
  std::vector<Painting> all;
  for (const PlacedStrip& placed : pages_[page]) {
    for (const Painting& painting : placed.strip.paintings) {
      all.emplace_back([painting, corner = area.topLeft() + QPointF(0, placed.top)](QPainter& painter) {
        painter.save();
        painter.translate(corner);
        painting(painter);
        painter.restore();
      });
    }
  }
  const TextStyle style{.pixels = 11, .muted = true};
  Paragraph number = Paragraph::of(QCoreApplication::translate("Report", "Page %1 of %2").arg(page + 1).arg(count()),
                                   style, area.width());
  number.align = Qt::AlignRight;
  for (const Paragraph& footer : {Paragraph::of(title_, style, 0.8 * area.width(), 1), number}) {
    all.emplace_back([=](QPainter& painter) { footer.paint(painter, area.bottomLeft() + QPointF(0, 22)); });
  }
  return all;
}

}  // namespace assay::ui
