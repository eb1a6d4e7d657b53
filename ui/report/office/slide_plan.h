#pragma once

#include <QRectF>

#include "ui/report/outline.h"

/// What goes on each slide, and where, in the pixels of a slide of 1,280 by 720.
namespace assay::ui::office {

inline constexpr QSizeF slide_size(1'280, 720);
inline constexpr QRectF slide_title_box(56, 50, 1'168, 88);
inline constexpr QRectF slide_body_box(56, 150, 1'168, 516);
inline constexpr int slide_table_points = 12;
inline constexpr int slide_note_points = 11;
inline constexpr int slide_label_points = 14;

struct Slide {
  QString topic;  ///< above the title
  QString title;
  std::vector<KeyFigure> key_figures;
  std::optional<ShownFigure> figure;
  std::optional<TextTable> table;  ///< with only this slide's rows
  std::vector<TextBlock> text;
  QRectF main_box = slide_body_box;  ///< for the key figures, and under them the figure or table
  QRectF text_box = slide_body_box;
  int text_points = 0;
};

inline constexpr double key_figures_height = 92;

/// That text of this size takes in a box of this width.
double text_height(const QString& text, int points, double width, bool bold = false);

/// The space above a paragraph of a slide's text.
double points_above(TextRole role, int points);

double table_row_height(const QStringList& texts, const std::vector<double>& widths);
QStringList texts_of(const std::vector<TableCell>& row);

/// After the title slide: one for each figure and for each slide's worth of a table, titled by the answer that they
/// show, with its text beside the first. Text that does not fit runs on to further slides.
std::vector<Slide> slides_of(const Outline& outline);

}  // namespace assay::ui::office
