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

/// Of blocks that begin on a page of their own, or after `opening`.
Strips strips_of_run(std::span<const Block> blocks, Strips opening, const PageStyle& style) {
  constexpr std::size_t most_lines_kept = 7;
  Strips strips = std::move(opening);
  std::optional<std::size_t> heading;
  for (const Block& block : blocks) {
    const auto* words = std::get_if<TextBlock>(&block);
    if (words && (words->role == TextRole::Section || words->role == TextRole::Chapter)) heading = strips.size();
    Strips own = strips_of(block, style);
    // A heading and a few lines stay with the first plots or table that they introduce.
    if (!words && heading && !own.front().is_filler && strips.size() - *heading <= most_lines_kept) {
      for (Strip& strip : std::span(strips).subspan(*heading)) strip.keep_with_next = true;
    }
    if (!words && !std::holds_alternative<KeyFigures>(block)) heading.reset();
    std::ranges::move(own, std::back_inserter(strips));
  }
  return strips;
}

/// With lower plots, if that spares a second page or a last one that would hold little, and with taller ones where a
/// single page has room.
std::vector<Page> pages_of_run(std::span<const Block> blocks, const Strips& opening, PageStyle style) {
  const auto set_in_pages = [&] { return paginate(strips_of_run(blocks, opening, style), style.room.height()); };
  std::vector<Page> pages = set_in_pages();
  const PlacedStrip& last = pages.back().back();
  if (pages.size() > 2 && last.top + last.strip.height > style.room.height() / 3) return pages;
  if (pages.size() == 1) {
    for (const double scale : {1.5, 1.3, 1.15}) {
      style.plot_scale = scale;
      std::vector<Page> taller = set_in_pages();
      if (taller.size() == 1 && taller.front().size() == pages.front().size()) return taller;
    }
    return pages;
  }
  for (const double scale : {0.92, 0.84, 0.76, 0.68, 0.6}) {
    style.plot_scale = scale;
    if (std::vector<Page> fewer = set_in_pages(); fewer.size() < pages.size()) return fewer;
  }
  return pages;
}

}  // namespace

std::vector<Page> paginate(const Strips& strips, double height) {
  std::vector<Page> pages(1);
  double used = 0;
  for (std::size_t i = 0; i < strips.size(); ++i) {
    const Strip& strip = strips[i];
    const double run = i > 0 && strips[i - 1].keep_with_next ? least_height(strip) : run_height(strips, i);
    const double needed = strip.space_above + (run <= height ? run : least_height(strip));
    if (strip.is_filler && used + needed > height) continue;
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
  const PageStyle style{text_area().size(), outline.accent};
  const auto starts_page = [](const Block& block) {
    const auto* words = std::get_if<TextBlock>(&block);
    return words && words->starts_page;
  };
  auto end = std::ranges::find_if(outline.blocks, starts_page);
  pages_ = pages_of_run({outline.blocks.begin(), end}, cover_strips(outline, style), style);
  while (end != outline.blocks.end()) {
    const auto begin = std::exchange(end, std::find_if(end + 1, outline.blocks.end(), starts_page));
    append(pages_, pages_of_run({begin, end}, {}, style));
  }
}

std::optional<double> Pages::place_of(std::size_t part) const {
  for (std::size_t page = 0; page < count(); ++page) {
    for (const PlacedStrip& placed : pages_[page]) {
      if (placed.strip.part == part) return static_cast<double>(page) + placed.top / size().height();
    }
  }
  return std::nullopt;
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
