#include "ui/report/office/slide_plan.h"

#include <span>

#include "ui/report/office/package.h"
#include "ui/report/paragraph.h"

namespace assay::ui::office {
namespace {

constexpr double side_width = 352;
constexpr double side_gap = 36;
constexpr int smallest_points = 11;
constexpr std::size_t most_slide_keys = 4;

/// A chapter's opening, or a section.
struct Passage {
  QString topic;
  QString title;
  bool is_answer = false;
  std::vector<TextBlock> text;
  std::vector<KeyFigure> key_figures;
  std::vector<Slide> exhibits;  ///< each with a figure or a table, and nothing else yet

  bool is_empty() const { return text.empty() && key_figures.empty() && exhibits.empty(); }
};

/// A slide for each run of rows that fits.
void add_table_slides(const TextTable& table, std::vector<Slide>& slides) {
  const double width = slide_body_box.width();
  const std::vector<double> widths = column_widths(table, width);
  const double room = slide_body_box.height() - 40 - text_height(table.caption, slide_note_points, width) -
                      table_row_height(table.headings, widths);
  double total = 0;
  for (const std::vector<TableCell>& row : table.rows) total += table_row_height(texts_of(row), widths);
  // Even shares, so that the last slide is not a few rows that were left over.
  const double share = total / std::ceil(total / std::max(room, 1.0));
  double used = slide_body_box.height();
  for (const std::vector<TableCell>& row : table.rows) {
    const double height = table_row_height(texts_of(row), widths);
    if (used >= share || used + height > room) {
      slides.push_back({.table = table});
      slides.back().table->rows.clear();
      used = 0;
    }
    slides.back().table->rows.push_back(row);
    used += height;
  }
}

std::vector<Passage> passages_of(const Outline& outline) {
  std::vector<Passage> passages(1, {.title = outline.title});
  QString chapter;
  for (const Block& block : outline.blocks) {
    if (const auto* words = std::get_if<TextBlock>(&block)) {
      if (words->role == TextRole::Chapter) {
        chapter = words->text;
        passages.push_back({.title = chapter});
      } else if (words->role == TextRole::Section) {
        passages.push_back({.topic = chapter, .title = words->text});
      } else if (words->role == TextRole::Answer) {
        if (passages.back().is_empty()) passages.pop_back();
        passages.push_back({.topic = chapter, .title = words->text, .is_answer = true});
      } else {
        for (const QString& line : words->text.split('\n', Qt::SkipEmptyParts))
          passages.back().text.push_back({words->role, line});
      }
    } else if (const auto* keys = std::get_if<KeyFigures>(&block)) {
      passages.back().key_figures = keys->figures;
    } else if (const auto* table = std::get_if<TextTable>(&block)) {
      for (const TextTable& part : tables_within(*table, slide_body_box.width()))
        add_table_slides(part, passages.back().exhibits);
    } else if (const auto& row = std::get<FigureRow>(block); !row.is_filler) {
      for (const ShownFigure& shown : row.figures) passages.back().exhibits.push_back({.figure = shown});
    }
  }
  if (passages.front().is_empty() && !passages.front().is_answer) passages.erase(passages.begin());
  return passages;
}

/// How many of the paragraphs fit the box. A heading is not left at its foot.
std::size_t paragraphs_within(std::span<const TextBlock> text, int points, const QRectF& box) {
  constexpr double indent = 20;
  double height = 0;
  for (std::size_t count = 0; count < text.size(); ++count) {
    const TextRole role = text[count].role;
    height += points_above(role, points) * 4 / 3 + text_height(text[count].text, points,
                                                               box.width() - (role == TextRole::Bullet ? indent : 0),
                                                               role == TextRole::Caption);
    if (height > box.height()) return count > 1 && text[count - 1].role == TextRole::Caption ? count - 1 : count;
  }
  return text.size();
}

/// Takes what fits from the start of `text`: all of it if some size allows, and otherwise some at a middling size.
void pour(std::span<const TextBlock>& text, int largest_points, Slide& slide) {
  int points = largest_points;
  const int smallest = std::max(smallest_points, largest_points - 6);
  while (points > smallest && paragraphs_within(text, points, slide.text_box) < text.size()) --points;
  const std::size_t count =
      std::clamp<std::size_t>(paragraphs_within(text, points, slide.text_box), text.empty() ? 0 : 1, text.size());
  slide.text.assign(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(count));
  slide.text_points = points;
  text = text.subspan(count);
}

void add_slides(Passage passage, std::vector<Slide>& slides) {
  std::span<const TextBlock> text = passage.text;
  passage.key_figures.resize(std::min(passage.key_figures.size(), most_slide_keys));
  const bool opens_with_figure = !passage.exhibits.empty() && passage.exhibits.front().figure;
  const bool is_bare = text.empty() && passage.key_figures.empty();
  if (passage.exhibits.empty() || (!opens_with_figure && !is_bare)) passage.exhibits.emplace(passage.exhibits.begin());
  passage.exhibits.front().key_figures = std::move(passage.key_figures);
  for (std::size_t i = 0; i < passage.exhibits.size() || !text.empty(); ++i) {
    Slide& slide = slides.emplace_back(i < passage.exhibits.size() ? std::move(passage.exhibits[i]) : Slide());
    slide.topic = passage.topic;
    slide.title = passage.title;
    if (slide.figure && i > 0 && !slide.figure->title.isEmpty()) {
      slide.topic =
          passage.is_answer || passage.topic.isEmpty() ? passage.topic : passage.topic + " · " + passage.title;
      slide.title = std::exchange(slide.figure->title, {});
    }
    if (text.empty() || slide.table) continue;
    if (slide.figure) {
      slide.main_box.setWidth(slide_body_box.width() - side_width - side_gap);
      slide.text_box.setLeft(slide_body_box.right() - side_width);
    } else if (!slide.key_figures.empty()) {
      slide.text_box.setTop(slide_body_box.top() + key_figures_height + 12);
    }
    pour(text, slide.figure ? 14 : 20, slide);
  }
}

}  // namespace

double text_height(const QString& text, int points, double width, bool bold) {
  const TextStyle style{.pixels = (points * 4 + 2) / 3, .bold = bold};
  return static_cast<double>(Paragraph::of(text, style, width).lines.size()) * points * 1.6;
}

double points_above(TextRole role, int points) { return (role == TextRole::Caption ? 1.0 : 0.4) * points; }

double table_row_height(const QStringList& texts, const std::vector<double>& widths) {
  constexpr double margins = 16;
  double height = 0;
  for (qsizetype i = 0; i < texts.size(); ++i) {
    const double width = widths[static_cast<std::size_t>(i)] - margins;
    height = std::max(height, text_height(texts[i].isEmpty() ? "-" : texts[i], slide_table_points, width) + 10);
  }
  return height;
}

QStringList texts_of(const std::vector<TableCell>& row) {
  QStringList texts;
  for (const TableCell& cell : row) texts.append(cell.text);
  return texts;
}

std::vector<Slide> slides_of(const Outline& outline) {
  std::vector<Slide> slides;
  for (Passage& passage : passages_of(outline)) add_slides(std::move(passage), slides);
  return slides;
}

}  // namespace assay::ui::office
