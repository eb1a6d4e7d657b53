#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/import/import.h"

namespace assay {

/// One preparation step, as plain data.
struct Step {
  std::string kind;  ///< such as "filter" or "derive"; part of the project file's format
  Values settings;
  std::vector<Source> others;  ///< the tables that a join or an append brings in

  bool operator==(const Step&) const = default;
};

struct Dataset {
  Source source;
  std::vector<Step> steps;
  Table table;  ///< the source's table after the steps
  Names notes;  ///< what the steps did, such as rows filtered out

  bool operator==(const Dataset&) const = default;
};

/// Applies the steps in order. A refusal names the step at fault.
Dataset prepare_dataset(Source source, std::vector<Step> steps = {}, const Progress& progress = {});

/// The steps behind --derive and --where.
Step derive_step(const std::string& name, const std::string& expression);
Step filter_step(const std::string& expression);

}  // namespace assay
