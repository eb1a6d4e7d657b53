#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/analysis/analysis.h"
#include "core/analysis/report.h"
#include "core/prepare/dataset.h"

/// What a project is made of. An item refers to its inputs by id, and remembers what they gave when it was last
/// computed. That costs nothing, for cells and results are shared.
namespace assay {

/// By the keys of their roles.
using Inputs = std::map<std::string, ItemId>;

/// Zero if the role is not filled.
inline ItemId input_of(const Inputs& inputs, const std::string& role) {
  const auto found = inputs.find(role);
  return found == inputs.end() ? 0 : found->second;
}

/// The role of the analysis that gives a table.
inline const std::string analysis_role = "analysis";

enum class TableKind {
  Source,    ///< read from a file or a database
  Derived,   ///< starts from another table
  Scores,    ///< another table, scored by an analysis
  Exported,  ///< what an analysis exports under the setting "export"
};

/// Where a table's rows come from, before its own steps.
struct Recipe {
  TableKind kind = TableKind::Source;
  Inputs inputs;
  Values settings;
  Outputs used;
};

struct ProjectTable {
  ItemId id = 0;
  std::string name;
  Dataset data;
  Recipe recipe;
};

/// A result with all that it came from, so that it stays whole while the data and settings move on.
struct Run {
  Values settings;  ///< all that were in force; a run from format 1 has only those that were given
  Dataset data;     ///< back to its source, through any tables that it was derived from
  ResultPointer result;
  std::string version;  ///< of the program that computed it
  Outputs used;         ///< the inputs besides the table
};

struct Analysis {
  ItemId id = 0;
  std::string name;
  std::string kind;
  Inputs inputs;
  Values settings;
  std::optional<Run> run;
  Values view;
  FigureLooks looks;
  std::string comment;

  /// Zero for one that needs none.
  ItemId table() const { return input_of(inputs, table_role); }
};

/// It keeps nothing of its inputs, and so is never computed: it is composed afresh whenever it is read.
struct ReportItem {
  ItemId id = 0;
  std::string name;
  ReportDesign design;
};

}  // namespace assay
