#pragma once

#include <QColor>
#include <QImage>
#include <QStringList>
#include <variant>
#include <vector>

#include "core/analysis/report.h"

/// What a report says and in what order, for all of its formats. All text is plain.
namespace assay::ui {

enum class TextRole { Chapter, Section, Caption, Answer, Body, Aside, Bullet, Comment, Warning };

struct TextBlock {
  TextRole role = TextRole::Body;
  QString text;
  bool starts_page = false;
  std::optional<std::size_t> part;  ///< of the design, if this opens it
};

struct KeyFigures {
  std::vector<KeyFigure> figures;
};

struct ShownFigure {
  const Figure* figure = nullptr;
  FigureLook look;
  QString title;  ///< none where the heading above it says the same
  QString caption;
};

/// One figure across the page, or two side by side.
struct FigureRow {
  std::vector<ShownFigure> figures;
  bool is_filler = false;  ///< shown again later, and here only if a page has room to spare

  /// The height for one of them, which stretches some way to match its neighbour.
  int plot_height(const ShownFigure& shown, int width) const;
};

struct TableCell {
  QString text;
  bool is_total = false;
  QColor fill;  ///< invalid for none
};

struct TextTable {
  const Listing* listing = nullptr;  ///< whole, where `rows` are only its first; null for a list of facts
  QString title;
  QString caption;
  QStringList headings;  ///< none for a list of facts
  std::vector<bool> numeric;
  std::vector<std::vector<TableCell>> rows;
};

using Block = std::variant<TextBlock, KeyFigures, FigureRow, TextTable>;

struct Outline {
  QString title;
  QString author;
  QString byline;  ///< the author and the date
  QString data;    ///< a line on where the figures come from
  QImage logo;
  QColor accent;
  std::vector<Block> blocks;
};

/// Darkened until it can be read on white.
QColor accent_of(const ReportDesign& design);

/// Its figures and tables point into the report.
Outline outline_of(const Report& report, Detail detail);

}  // namespace assay::ui
