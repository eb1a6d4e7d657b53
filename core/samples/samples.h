#pragma once

#include <string>
#include <vector>

#include "core/project/project.h"

namespace assay {

/// A simulated data set whose truth is known, with the analysis that it is made for.
struct Sample {
  std::string name;
  std::string file_name;
  std::string about;  ///< a line for the welcome page
  std::string truth;  ///< how it was simulated, to hold the findings against
  Table (*simulate)();
  std::string analysis_name;
  std::string analysis_kind;
  Values settings;
  Values view;  ///< made-up costs, so that it ends in a decision
};

const std::vector<Sample>& samples();

/// The samples as tables, each with its analysis run.
Project sample_project(std::span<const Sample> chosen = samples(), const Progress& progress = {});

}  // namespace assay
