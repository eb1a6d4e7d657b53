#pragma once

#include "core/analysis/figure.h"
#include "core/base/stored.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<FigureLook>) {
  return stored::Record{
      "analysis.figure_state",
      stored::Member{"title", &FigureLook::title},
      stored::Member{"toggled", &FigureLook::toggled},
      stored::Member{"zoom", &FigureLook::zoom},
  };
}

}  // namespace assay
