#include "ui/report/strips.h"

#include <QPainter>
#include <span>
#include <utility>

#include "ui/charts/painting/figure_access.h"
#include "ui/charts/painting/paint_context.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/report/paragraph.h"

namespace assay::ui {
namespace {

constexpr TextStyle note_style{.pixels = 12, .muted = true};
constexpr TextStyle caption_style{.pixels = 15, .bold = true};

struct BlockFormat {
  TextStyle style;
  double space_above = 7;
  double indent = 0;
  bool keep_with_next = false;
  QColor background;  ///< of the box round it, if it has one
};

BlockFormat format_of(TextRole role) {
  switch (role) {
    case TextRole::Title:
      return {.style = {.pixels = 32, .bold = true}, .space_above = 0, .keep_with_next = true};
    case TextRole::Byline:
      return {.style = note_style, .space_above = 0, .keep_with_next = true};
    case TextRole::Chapter:
      return {.style = {.pixels = 25, .bold = true}, .space_above = 30, .keep_with_next = true};
    case TextRole::Section:
      return {.style = {.pixels = 19, .bold = true}, .space_above = 28, .keep_with_next = true};
    case TextRole::Caption:
      return {.style = caption_style, .space_above = 20, .keep_with_next = true};
    case TextRole::Answer:
      return {.style = {.pixels = 19, .bold = true}, .space_above = 10};
    case TextRole::Aside:
      return {.style = note_style};
    case TextRole::Bullet:
      return {.indent = 18};
    case TextRole::Comment:
      return {.space_above = 14, .indent = 14, .background = light_theme().window};
    case TextRole::Warning:
      return {.space_above = 14, .indent = 14, .background = light_theme().warning};
    default:
      return {};
  }
}

Painting painting_of(Paragraph paragraph, QPointF corner) {
  return [paragraph = std::move(paragraph), corner](QPainter& painter) { paragraph.paint(painter, corner); };
}

Painting filling(const QRectF& box, const QColor& colour, double radius = 0) {
  return [=](QPainter& painter) { PaintContext(painter, light_theme()).rounded(box, radius, colour); };
}

void add_bullet_or_rule(Strips& lines, TextRole role, double width) {
  const Theme& theme = light_theme();
  Strip& last = lines.back();
  if (role == TextRole::Bullet) {
    lines.front().paintings.push_back(filling({4, 9, 4, 4}, theme.muted, 2));
  } else if (role == TextRole::Section) {
    last.paintings.push_back(filling({0, last.height + 2, width, 1}, theme.line));
    last.height += 3;
  } else if (role == TextRole::Byline || role == TextRole::Chapter) {
    last.paintings.push_back(filling({0, last.height + 8, width, 2.5}, theme.accent));
    last.height += 16;
  }
}

/// A strip for each line, so that long notes run on to the next page.
Strips text_strips(const TextBlock& words, double width) {
  const BlockFormat format = format_of(words.role);
  const bool boxed = format.background.isValid();
  Paragraph line = Paragraph::of(words.text, format.style, width - format.indent * (boxed ? 2 : 1));
  if (words.role == TextRole::Section) line.colour = light_theme().accent;
  const QStringList lines = std::exchange(line.lines, {});
  Strips strips;
  for (qsizetype i = 0; i < lines.size(); ++i) {
    const double top = boxed && i == 0 ? 8 : 0;
    Strip& strip = strips.emplace_back();
    strip.height = top + format.style.line_height() + (boxed && i + 1 == lines.size() ? 8 : 0);
    // Neither the first line nor the last is left alone on a page.
    strip.keep_with_next = format.keep_with_next || (i + 1 < lines.size() && (i == 0 || i + 2 == lines.size()));
    if (boxed) strip.paintings.push_back(filling({0, 0, width, strip.height + 1}, format.background));
    line.lines = {lines[i]};
    strip.paintings.push_back(painting_of(line, {format.indent, top}));
  }
  strips.front().space_above = format.space_above;
  strips.front().starts_page = words.starts_page;
  add_bullet_or_rule(strips, words.role, width);
  return strips;
}

Strip key_figure_strip(std::span<const KeyFigure> keys, double tile_width, double gap) {
  const double inner = tile_width - 24;
  double label_height = 0;
  for (const KeyFigure& key : keys) {
    label_height = std::max(label_height, Paragraph::of(qt(key.label), note_style, inner, 3).height());
  }
  const bool intervals = std::ranges::any_of(keys, [](const KeyFigure& key) { return !is_blank(key.estimate.low); });
  Strip strip{.height = label_height + (intervals ? 66 : 50), .space_above = 14};
  for (double left = 0; const KeyFigure& key : keys) {
    const QString value = number_text(key.estimate.value, key.style);
    const TextStyle large{.pixels = value.size() > 12 ? 17 : 24, .bold = true};
    const QString interval = qt(interval_in_words(key.estimate, key.style));
    strip.paintings.insert(
        strip.paintings.end(),
        {filling({left, 0, tile_width, strip.height}, light_theme().window, 7),
         painting_of(Paragraph::of(qt(key.label), note_style, inner, 3), {left + 12, 9}),
         painting_of(Paragraph::of(value, large, inner, 1), {left + 12, 9 + label_height}),
         painting_of(Paragraph::of(interval, note_style, inner, 1), {left + 12, 41 + label_height})});
    left += tile_width + gap;
  }
  return strip;
}

Strips key_figure_strips(std::span<const KeyFigure> keys, double width) {
  constexpr double gap = 10;
  const std::size_t across = keys.size() == 5 || keys.size() == 6 ? 3 : std::clamp<std::size_t>(keys.size(), 3, 4);
  Strips strips;
  for (std::size_t first = 0; first < keys.size(); first += across) {
    strips.push_back(key_figure_strip(keys.subspan(first, std::min(across, keys.size() - first)),
                                      (width + gap) / static_cast<double>(across) - gap, gap));
  }
  return strips;
}

/// No taller than the room.
Strip figure_strip(const FigureRow& row, QSizeF room) {
  constexpr int gap = 24;
  const int width = (qRound(room.width()) + gap) / static_cast<int>(row.figures.size()) - gap;
  const auto title = [&](const ShownFigure& shown) {
    return Paragraph::of(qt(title_of(*shown.figure, shown.look)), caption_style, width, 3);
  };
  double top = 0;
  for (const ShownFigure& shown : row.figures) top = std::max(top, title(shown).height() + 6);
  Strip strip{.space_above = 18};
  double shortest = 0;
  for (double left = 0; const ShownFigure& shown : row.figures) {
    const Paragraph caption = Paragraph::of(shown.caption, note_style, width, 12);
    const double tallest = room.height() - top - 6 - caption.height();
    const int height = std::min(row.plot_height(shown, width), static_cast<int>(tallest));
    strip.paintings.push_back(painting_of(title(shown), {left, 0}));
    strip.paintings.emplace_back([=](QPainter& painter) {
      painter.translate(left, top);
      paint_picture(painter, {.figure = *shown.figure, .look = shown.look, .size = {width, height}, .titled = false});
    });
    strip.paintings.push_back(painting_of(caption, {left, top + height + 6}));
    strip.height = std::max(strip.height, top + height + 6 + caption.height());
    left += width + gap;
    shortest =
        std::max(shortest, top + std::min<double>(height, std::max(0.74 * height, 215.0)) + 6 + caption.height());
  }
  strip.shrinkable = strip.height - shortest;
  strip.shortened = [row, room](double height) { return figure_strip(row, {room.width(), height}); };
  return strip;
}

}  // namespace

Strips strips_of(const Block& block, QSizeF room) {
  if (const auto* words = std::get_if<TextBlock>(&block)) {
    return words->text.isEmpty() ? Strips() : text_strips(*words, room.width());
  }
  if (const auto* keys = std::get_if<KeyFigures>(&block)) return key_figure_strips(keys->figures, room.width());
  if (const auto* table = std::get_if<TextTable>(&block)) return table_strips(*table, room.width());
  return {figure_strip(std::get<FigureRow>(block), {room.width(), 0.86 * room.height()})};
}

}  // namespace assay::ui
