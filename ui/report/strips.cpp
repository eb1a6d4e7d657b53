#include "ui/report/strips.h"

#include <QPainter>
#include <span>
#include <utility>

#include "ui/charts/painting/easel.h"
#include "ui/charts/painting/figure_access.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/report/paragraph.h"

namespace assay::ui {
namespace {

constexpr Type small_print{.pixels = 12, .muted = true};
constexpr Type caption_type{.pixels = 15, .bold = true};

struct Manner {
  Type type;
  double space_above = 7;
  double indent = 0;
  bool leads = false;  ///< stays with what follows
  QColor ground;       ///< of the box round it, if it has one
};

Manner manner_of(Voice voice) {
  switch (voice) {
    case Voice::Title:
      return {.type = {.pixels = 32, .bold = true}, .space_above = 0, .leads = true};
    case Voice::Byline:
      return {.type = small_print, .space_above = 0, .leads = true};
    case Voice::Chapter:
      return {.type = {.pixels = 25, .bold = true}, .space_above = 30, .leads = true};
    case Voice::Section:
      return {.type = {.pixels = 19, .bold = true}, .space_above = 28, .leads = true};
    case Voice::Caption:
      return {.type = caption_type, .space_above = 20, .leads = true};
    case Voice::Answer:
      return {.type = {.pixels = 19, .bold = true}, .space_above = 10};
    case Voice::Aside:
      return {.type = small_print};
    case Voice::Bullet:
      return {.indent = 18};
    case Voice::Comment:
      return {.space_above = 14, .indent = 14, .ground = light_theme().window};
    case Voice::Warning:
      return {.space_above = 14, .indent = 14, .ground = light_theme().warning};
    default:
      return {};
  }
}

Painting painting_of(Paragraph paragraph, QPointF corner) {
  return [paragraph = std::move(paragraph), corner](QPainter& painter) { paragraph.paint(painter, corner); };
}

Painting filling(const QRectF& box, const QColor& colour, double radius = 0) {
  return [=](QPainter& painter) { Easel(painter, light_theme()).rounded(box, radius, colour); };
}

void add_bullet_or_rule(Strips& lines, Voice voice, double width) {
  const Theme& theme = light_theme();
  Strip& last = lines.back();
  if (voice == Voice::Bullet) {
    lines.front().paintings.push_back(filling({4, 9, 4, 4}, theme.muted, 2));
  } else if (voice == Voice::Section) {
    last.paintings.push_back(filling({0, last.height + 2, width, 1}, theme.line));
    last.height += 3;
  } else if (voice == Voice::Byline || voice == Voice::Chapter) {
    last.paintings.push_back(filling({0, last.height + 8, width, 2.5}, theme.accent));
    last.height += 16;
  }
}

/// A strip for each line, so that long notes run on to the next page.
Strips word_strips(const Words& words, double width) {
  const Manner manner = manner_of(words.voice);
  const bool boxed = manner.ground.isValid();
  Paragraph line = Paragraph::of(words.text, manner.type, width - manner.indent * (boxed ? 2 : 1));
  if (words.voice == Voice::Section) line.colour = light_theme().accent;
  const QStringList lines = std::exchange(line.lines, {});
  Strips strips;
  for (qsizetype i = 0; i < lines.size(); ++i) {
    const double top = boxed && i == 0 ? 8 : 0;
    Strip& strip = strips.emplace_back();
    strip.height = top + manner.type.line_height() + (boxed && i + 1 == lines.size() ? 8 : 0);
    // Neither the first line nor the last is left alone on a page.
    strip.keep_with_next = manner.leads || (i + 1 < lines.size() && (i == 0 || i + 2 == lines.size()));
    if (boxed) strip.paintings.push_back(filling({0, 0, width, strip.height + 1}, manner.ground));
    line.lines = {lines[i]};
    strip.paintings.push_back(painting_of(line, {manner.indent, top}));
  }
  strips.front().space_above = manner.space_above;
  strips.front().starts_page = words.starts_page;
  add_bullet_or_rule(strips, words.voice, width);
  return strips;
}

Strip key_figure_strip(std::span<const KeyFigure> keys, double tile_width, double gap) {
  const double inner = tile_width - 24;
  double label_height = 0;
  for (const KeyFigure& key : keys) {
    label_height = std::max(label_height, Paragraph::of(qt(key.label), small_print, inner, 3).height());
  }
  const bool intervals = std::ranges::any_of(keys, [](const KeyFigure& key) { return !is_blank(key.estimate.low); });
  Strip strip{.height = label_height + (intervals ? 66 : 50), .space_above = 14};
  for (double left = 0; const KeyFigure& key : keys) {
    const QString value = number_text(key.estimate.value, key.style);
    const Type large{.pixels = value.size() > 12 ? 17 : 24, .bold = true};
    const QString interval = qt(interval_in_words(key.estimate, key.style));
    strip.paintings.insert(
        strip.paintings.end(),
        {filling({left, 0, tile_width, strip.height}, light_theme().window, 7),
         painting_of(Paragraph::of(qt(key.label), small_print, inner, 3), {left + 12, 9}),
         painting_of(Paragraph::of(value, large, inner, 1), {left + 12, 9 + label_height}),
         painting_of(Paragraph::of(interval, small_print, inner, 1), {left + 12, 41 + label_height})});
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
    return Paragraph::of(qt(title_of(*shown.figure, shown.look)), caption_type, width, 3);
  };
  double top = 0;
  for (const ShownFigure& shown : row.figures) top = std::max(top, title(shown).height() + 6);
  Strip strip{.space_above = 18};
  double shortest = 0;
  for (double left = 0; const ShownFigure& shown : row.figures) {
    const Paragraph caption = Paragraph::of(shown.caption, small_print, width, 12);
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
  strip.give = strip.height - shortest;
  strip.shortened = [row, room](double height) { return figure_strip(row, {room.width(), height}); };
  return strip;
}

}  // namespace

Strips strips_of(const Block& block, QSizeF room) {
  if (const auto* words = std::get_if<Words>(&block)) {
    return words->text.isEmpty() ? Strips() : word_strips(*words, room.width());
  }
  if (const auto* keys = std::get_if<KeyFigures>(&block)) return key_figure_strips(keys->figures, room.width());
  if (const auto* table = std::get_if<TextTable>(&block)) return table_strips(*table, room.width());
  return {figure_strip(std::get<FigureRow>(block), {room.width(), 0.86 * room.height()})};
}

}  // namespace assay::ui
