#include "ui/report/strips.h"

#include <QPainter>
#include <span>
#include <utility>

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
  double space_above = 5;
  double indent = 0;
  bool keep_with_next = false;
  QColor background;  ///< of the box round it, if it has one
};

BlockFormat format_of(TextRole role) {
  switch (role) {
    case TextRole::Chapter:
      return {.style = {.pixels = 24, .bold = true}, .space_above = 36, .keep_with_next = true};
    case TextRole::Section:
      return {.style = {.pixels = 19, .bold = true}, .space_above = 28, .keep_with_next = true};
    case TextRole::Caption:
      return {.style = caption_style, .space_above = 16, .keep_with_next = true};
    case TextRole::Answer:
      return {.style = {.pixels = 19, .bold = true}, .space_above = 4, .keep_with_next = true};
    case TextRole::Aside:
      return {.style = note_style};
    case TextRole::Bullet:
      return {.style = {.pixels = 14}, .space_above = 5, .indent = 18};
    case TextRole::Comment:
      return {.style = {.pixels = 16}, .space_above = 12, .indent = 16, .background = light_theme().window};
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

void add_bullet_or_rule(Strips& lines, TextRole role, double width, const QColor& accent) {
  const Theme& theme = light_theme();
  Strip& last = lines.back();
  if (role == TextRole::Bullet) {
    lines.front().paintings.push_back(filling({4, 9, 4, 4}, theme.muted, 2));
  } else if (role == TextRole::Section) {
    last.paintings.push_back(filling({0, last.height + 2, width, 1}, theme.line));
    last.height += 3;
  } else if (role == TextRole::Chapter) {
    last.paintings.push_back(filling({0, last.height + 8, width, 2.5}, accent));
    last.height += 18;
  } else if (role == TextRole::Comment) {
    for (Strip& line : lines) line.paintings.push_back(filling({0, 0, 4, line.height + 1}, accent));
  }
}

/// A strip for each line, so that long notes run on to the next page.
Strips text_strips(const TextBlock& words, double width, const QColor& accent) {
  if (words.text.isEmpty())
    return {{.space_above = 16, .keep_with_next = true, .starts_page = words.starts_page, .part = words.part}};
  const BlockFormat format = format_of(words.role);
  const bool boxed = format.background.isValid();
  Paragraph line = Paragraph::of(words.text, format.style, width - format.indent * (boxed ? 2 : 1));
  if (words.role == TextRole::Section) line.colour = accent;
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
  strips.front().part = words.part;
  add_bullet_or_rule(strips, words.role, width, accent);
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
    const QString value = qt(value_in_words(key.estimate, key.style));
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

/// A title with its caption under it, which can then never be far from what they describe.
Strip label_strip(const QString& title, const QString& caption, double width, double left = 0) {
  const Paragraph heading = Paragraph::of(title, caption_style, width, 3);
  const Paragraph note = Paragraph::of(caption, note_style, width, 12);
  return {.height = heading.height() + note.height() + 6,
          .paintings = {painting_of(heading, {left, 0}), painting_of(note, {left, heading.height()})},
          .space_above = title.isEmpty() ? 6.0 : 18.0,
          .keep_with_next = true};
}

/// No taller than the room.
Strip figure_strip(const FigureRow& row, QSizeF room, double scale) {
  constexpr int gap = 24;
  constexpr double lowest_plot = 190;
  const int width = (qRound(room.width()) + gap) / static_cast<int>(row.figures.size()) - gap;
  Strip strip{.is_filler = row.is_filler};
  double top = 0;
  for (double left = 0; const ShownFigure& shown : row.figures) {
    const Strip label = label_strip(shown.title, shown.caption, width, left);
    append(strip.paintings, label.paintings);
    strip.space_above = label.space_above + (row.is_filler ? 12 : 0);
    top = std::max(top, label.height);
    left += width + gap;
  }
  double shortest = 0;
  for (double left = 0; const ShownFigure& shown : row.figures) {
    const double natural = row.plot_height(shown, width);
    const int height =
        static_cast<int>(std::min(std::max(scale * natural, std::min(natural, lowest_plot)), room.height() - top));
    strip.paintings.emplace_back([=](QPainter& painter) {
      painter.translate(left, top);
      paint_picture(painter, {.figure = *shown.figure, .look = shown.look, .size = {width, height}, .titled = false});
    });
    strip.height = std::max(strip.height, top + height);
    left += width + gap;
    shortest = std::max(shortest, top + std::min<double>(height, std::max(0.74 * natural, 215.0)));
  }
  strip.shrinkable = strip.height - shortest;
  strip.shortened = [row, room, scale](double height) { return figure_strip(row, {room.width(), height}, scale); };
  return strip;
}

}  // namespace

Strips strips_of(const Block& block, const PageStyle& style) {
  const double width = style.room.width();
  if (const auto* words = std::get_if<TextBlock>(&block)) return text_strips(*words, width, style.accent);
  if (const auto* keys = std::get_if<KeyFigures>(&block)) return key_figure_strips(keys->figures, width);
  if (const auto* table = std::get_if<TextTable>(&block)) {
    Strips strips = {label_strip(table->title, table->caption, width)};
    append(strips, table_strips(*table, width));
    return strips;
  }
  return {figure_strip(std::get<FigureRow>(block), {width, 0.8 * style.room.height()}, style.plot_scale)};
}

Strips cover_strips(const Outline& outline, const PageStyle& style) {
  const double width = style.room.width();
  const QSizeF logo =
      outline.logo.isNull() ? QSizeF(0, 0) : QSizeF(outline.logo.size()).scaled(190, 64, Qt::KeepAspectRatio);
  const double text_width = width - (logo.isNull() ? 0 : logo.width() + 24);
  const Paragraph title = Paragraph::of(outline.title, {.pixels = 32, .bold = true}, text_width, 4);
  const Paragraph byline = Paragraph::of(outline.byline, {.muted = true}, text_width, 2);
  const double rule = title.height() + byline.height() + 12;
  Strips strips = {
      {.height = rule + 6,
       .paintings = {painting_of(title, {}), painting_of(byline, {0, title.height()}),
                     filling({0, rule, width, 2.5}, style.accent),
                     [image = outline.logo, box = QRectF({width - logo.width(), 0}, logo)](QPainter& painter) {
                       if (!image.isNull()) painter.drawImage(box, image);
                     }}}};
  append(strips, text_strips({TextRole::Aside, outline.data}, width, style.accent));
  strips.back().height += 10;
  return strips;
}

}  // namespace assay::ui
