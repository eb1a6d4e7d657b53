#pragma once

#include <QPageSize>

#include "ui/report/strips.h"

namespace assay::ui {

struct PlacedStrip {
  Strip strip;
  double top = 0;  ///< below the page's margin
};

using Page = std::vector<PlacedStrip>;

/// Breaks between strips only, and not after one that keeps with the next unless the run is taller than a page.
std::vector<Page> paginate(const Strips& strips, double height);

/// A report set in pages, for the PDF and for its preview. It points into the report that was outlined.
class Pages {
 public:
  /// Pixels in an inch of paper, at which a plot's text comes to about eight points.
  static constexpr int resolution = 110;

  explicit Pages(const Outline& outline);

  /// Letter where the user's locale measures in inches, and otherwise A4.
  static QPageSize paper();
  static QSize size() { return paper().sizePixels(resolution); }

  std::size_t count() const { return pages_.size(); }

  /// How many pages, and what share of the next, lie above that part of the design.
  std::optional<double> place_of(std::size_t part) const;

  /// What paints a page from its top left corner, footer and all, with no more than one figure in each part.
  std::vector<Painting> paintings(std::size_t page) const;

 private:
  QString title_;
  std::vector<Page> pages_;
};

}  // namespace assay::ui
