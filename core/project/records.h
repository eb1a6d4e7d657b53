#pragma once

#include "core/project/project.h"

/// The project as its file lays it out, with the names of parts in place of cells and results.
/// docs/reference/project-files.md describes the format.
namespace assay::records {

inline constexpr auto contents_part = "contents";

struct Column {
  std::string name;
  ColumnType type = ColumnType::Number;
  std::string cells;
  std::string levels;   ///< for a category
  std::string offsets;  ///< for times that are not all in UTC
  bool is_ordered = false;
};

struct Source {
  std::string path;
  Values options;
  Values decided;
  std::vector<Column> columns;
  Names notes;
  std::optional<ServerLink> link;
};

struct OtherTable {
  ItemId id = 0;
  std::string name;
  Source source;
};

struct Step {
  std::string kind;
  Values settings;
  std::vector<OtherTable> others;
  Values learned;
  Names notes;
};

struct Dataset {
  Source source;
  std::vector<Step> steps;
  std::vector<Column> columns;
  Names notes;
  std::optional<ServerLink> link;
};

/// For each role that was filled when an item was computed, whether its input still gives the same.
using Used = std::map<std::string, bool>;

struct Table {
  ItemId id = 0;
  std::string name;
  Dataset data;
  TableKind kind = TableKind::Source;
  Inputs inputs;
  Values settings;
  Used used;
};

struct Run {
  Values settings;
  Dataset data;
  std::string result;
  std::string version;
  Used used;
  bool is_frozen = false;  ///< then its result is a FrozenResult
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
  Names
      decisions;  ///< the keys of `view` that scores depend on, which a release cannot pass over as it does the others
};

struct Project {
  std::string report_title;
  std::string report_comment;
  std::vector<Table> tables;
  std::vector<Analysis> analyses;
  std::string currency;
  std::vector<ReportItem> reports;
};

}  // namespace assay::records
