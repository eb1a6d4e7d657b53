#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/prepare/dataset.h"

namespace assay {

/// Names a table or an analysis within its project. The two never share one.
using ItemId = int;

struct ProjectTable {
  ItemId id = 0;
  std::string name;
  Dataset data;
};

/// A result with all that it came from, so that it stays whole while the data and settings move on.
struct Run {
  Values settings;  ///< all that were in force; a run from format 1 has only those that were given
  Dataset data;
  ResultPointer result;
  std::string version;  ///< of the program that computed it
};

struct Analysis {
  ItemId id = 0;
  std::string name;
  std::string kind;
  ItemId table = 0;
  Values settings;
  std::optional<Run> run;
  Values view;
  FigureLooks looks;
  std::string comment;
};

enum class Staleness { Fresh, SettingsChanged, DataChanged };

/// The document. It shares its columns and results with its copies, so undo swaps whole projects.
struct Project {
  std::string report_title;
  std::string report_comment;
  std::vector<ProjectTable> tables;
  std::vector<Analysis> analyses;

  const ProjectTable* find_table(ItemId id) const;
  ProjectTable* find_table(ItemId id);
  const Analysis* find_analysis(ItemId id) const;
  Analysis* find_analysis(ItemId id);

  /// A name that is taken gets a number.
  ItemId add_table(const std::string& name, Dataset data);
  ItemId add_analysis(Analysis analysis);

  void rename(ItemId id, const std::string& name);
  ItemId duplicate(ItemId id);

  /// Moves an item up (-1) or down (+1) among its own sort.
  void move(ItemId id, int places);

  /// A table takes its analyses with it.
  void remove(ItemId id);

  Staleness staleness(const Analysis& analysis) const;

  /// Every file that data was read from.
  std::vector<std::filesystem::path> inputs() const;
};

Run run_on(const Dataset& data, const std::string& kind, const Values& settings, const Progress& progress = {});

}  // namespace assay
