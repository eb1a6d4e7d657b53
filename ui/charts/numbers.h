#pragma once

#include "core/analysis/findings.h"

namespace assay::ui {

/// The user's title for the figure, or else its own.
inline const std::string& title_of(const Figure& figure, const FigureLook& look) {
  return look.title.empty() ? figure.title : look.title;
}

/// Every number that the figure plots, in full precision. A heat map gives the part that is on show.
Listing numbers_of(const Figure& figure, const FigureLook& look);

}  // namespace assay::ui
