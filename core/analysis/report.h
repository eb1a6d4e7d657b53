#pragma once

#include <string>
#include <vector>

#include "core/analysis/findings.h"

namespace assay {

struct Fact {
  std::string label;
  std::string text;
};

/// One analysis in a report.
struct Chapter {
  std::string title;
  std::string comment;  ///< the user's own notes
  std::string warning;  ///< that the result is out of date, if it is
  Findings findings;
  FigureLooks looks;
  std::vector<Fact> facts;  ///< data, settings, seed and version, for the method section
};

struct Report {
  std::string title;
  std::string comment;
  std::vector<Chapter> chapters;
};

}  // namespace assay
