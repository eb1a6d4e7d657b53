#pragma once

#include <QString>
#include <vector>

namespace assay::ui {

struct ManualEntry {
  QString page;  ///< its path under docs
  QString title;
  QString heading;  ///< empty for the top of the page
};

/// The pages that docs/README.md links to, in its order.
std::vector<ManualEntry> manual_contents();

/// The sections that hold every one of the words, those with them in a heading first.
std::vector<ManualEntry> search_manual(const QString& words);

}  // namespace assay::ui
