#pragma once

#include <functional>
#include <memory>

#include "ui/report/outline.h"

class QPainter;

namespace assay::ui {

/// Paints with the origin at its strip's top left.
using Painting = std::function<void(QPainter&)>;

/// A band across a page that a break never cuts: a line of text, a row of a table, a row of plots.
struct Strip {
  double height = 0;
  std::vector<Painting> paintings;  ///< no more than one figure in each
  double space_above = 0;           ///< dropped at the top of a page
  bool keep_with_next = false;
  bool starts_page = false;
  bool is_filler = false;                ///< left out if the page has no room for it
  std::optional<std::size_t> part;       ///< of the design, if this opens it
  std::shared_ptr<const Strip> heading;  ///< repeated above it if it comes first on a page
  double shrinkable = 0;  ///< how much shorter it may be made, rather than leave the foot of a page empty
  std::function<Strip(double height)> shortened;
};

using Strips = std::vector<Strip>;

struct PageStyle {
  QSizeF room;  ///< that the text takes
  QColor accent;
  double plot_scale = 1;  ///< of the heights that suit the plots
};

Strips strips_of(const Block& block, const PageStyle& style);

/// The logo, the title, the author and date, and the data.
Strips cover_strips(const Outline& outline, const PageStyle& style);

/// Columns that do not fit go into further tables, each of which repeats the first column.
Strips table_strips(const TextTable& table, double width);

}  // namespace assay::ui
