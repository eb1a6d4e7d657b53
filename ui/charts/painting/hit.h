#pragma once

#include <QPainterPath>
#include <QString>
#include <optional>
#include <vector>

#include "core/analysis/figure.h"

namespace assay::ui {

struct Reading {
  QString name;
  QString value;
  std::optional<Ink> ink;
};

/// What lies under a point of a plot. All its text is plain.
struct Hit {
  QString title;
  std::vector<Reading> readings;
  QPainterPath outline;
  std::string pick;                   ///< what a click chooses
  std::string toggle;                 ///< what a click hides, shows, folds or unfolds
  std::optional<std::size_t> marker;  ///< the marker that a drag moves
  std::optional<std::uint32_t> row;   ///< of the table, for a dot

  /// The title and readings as lines of text.
  QString text() const;
};

}  // namespace assay::ui
