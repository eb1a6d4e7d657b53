#pragma once

#include <QStringList>
#include <variant>
#include <vector>

#include "core/analysis/report.h"

/// What a report says and in what order, for both of its formats. All text is plain.
namespace assay::ui {

enum class TextRole { Title, Byline, Chapter, Section, Caption, Answer, Body, Aside, Bullet, Comment, Warning };

struct TextBlock {
  TextRole role = TextRole::Body;
  QString text;
  bool starts_page = false;
};

struct KeyFigures {
  std::vector<KeyFigure> figures;
};

struct ShownFigure {
  const Figure* figure = nullptr;
  FigureLook look;
  QString caption;
};

/// One figure across the page, or two side by side.
struct FigureRow {
  std::vector<ShownFigure> figures;

  /// The height for one of them, which stretches some way to match its neighbour.
  int plot_height(const ShownFigure& shown, int width) const;
};

struct TextTable {
  QStringList headings;  ///< none for a list of facts
  std::vector<bool> numeric;
  std::vector<QStringList> rows;
  std::optional<std::size_t> highlight;
};

using Block = std::variant<TextBlock, KeyFigures, FigureRow, TextTable>;

struct Outline {
  QString title;
  std::vector<Block> blocks;
};

/// Its figures point into the report.
Outline outline_of(const Report& report);

}  // namespace assay::ui
