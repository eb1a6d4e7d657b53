#pragma once

#include <QTreeWidget>

#include "core/analysis/report.h"

namespace assay::ui {

/// Ticks for a report's analyses and their sections. An analysis that is in keeps its answer and its caveats.
class ContentsTree : public QTreeWidget {
  Q_OBJECT

 public:
  explicit ContentsTree(const Report& report, QWidget* parent = nullptr);

  /// Those of the report that this was made for, with only what is ticked.
  std::vector<Chapter> chosen_from(const Report& report) const;
};

}  // namespace assay::ui
