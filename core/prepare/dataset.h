#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/import/import.h"

namespace assay {

/// Names a table or an analysis within its project. The two never share one.
using ItemId = int;

/// A table that a join or an append brings in.
struct OtherTable {
  ItemId id = 0;  ///< zero for one that has just been read, until the project takes it in
  std::string name;
  Source source;  ///< shares the cells that the table had when the step was last applied

  bool operator==(const OtherTable&) const = default;
};

/// One that is not in a project yet.
OtherTable other_table(Source source);

/// One preparation step, as plain data.
struct Step {
  std::string kind;  ///< such as "filter" or "derive"; part of the project file's format
  Values settings;   ///< once the step is applied, all that were in force
  std::vector<OtherTable> others;

  // Filled in when the step is applied.
  Values learned;  ///< what it took from the data, such as a median; scoring uses the same
  Names notes;     ///< what it did

  bool operator==(const Step&) const = default;
};

struct Dataset {
  Source source;
  std::vector<Step> steps;
  Table table;                     ///< the source's table after the steps
  Names notes;                     ///< what the steps did, such as rows filtered out
  std::optional<ServerLink> link;  ///< where the rows are after the steps, while they stay on a server

  bool operator==(const Dataset&) const = default;
};

/// Applies the steps in order. A refusal names the step at fault.
Dataset prepare_dataset(Source source, const std::vector<Step>& steps = {}, const Progress& progress = {});

/// The same on new data, about which a step may have a question. The refusal's remedies go back in as `answers`.
Dataset replay_steps(Source source, const std::vector<Step>& steps, const Values& answers, const Progress& progress);

/// Applies further steps, without repeating the earlier ones. A refusal names the step at fault.
Dataset with_steps(Dataset dataset, std::span<const Step> steps, const Progress& progress = {});

/// Applies one further step. A refusal's setting and remedies are that step's.
Dataset with_step(Dataset dataset, Step step, const Progress& progress = {});

/// The step in a few words, such as: Keep rows where “Age” is at least 18
std::string describe_step(const Step& step);

/// The file's name, or the name of the table that was read from a database.
std::string source_name(const Source& source);

/// The source of a table that is made within a project.
Source named_source(const std::string& name, Table table, Names notes = {});

/// The same for one that starts from another table, and stays linked if that is.
Source source_from(const std::string& name, const Dataset& parent);

/// The steps behind --derive and --where.
Step derive_step(const std::string& name, const std::string& expression);
Step filter_step(const std::string& expression);

}  // namespace assay
