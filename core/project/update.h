#pragma once

#include "core/project/project.h"

/// Computing an item from its inputs as they are. Each function but update_all() leaves the project alone, and so can
/// work on a snapshot.
namespace assay {

/// The settings that a Recipe can have.
std::vector<Field> recipe_fields(TableKind kind);

/// The table as a step brings it in.
OtherTable other_table(const ProjectTable& table);

/// The steps, each with the present state of the tables that it brings in.
std::vector<Step> with_current_tables(const Project& project, std::vector<Step> steps);

/// The table's data back to its source, through the steps of any tables that it is derived from.
Dataset from_source(const Project& project, ItemId table);

/// The table, which need not be in the project yet, made afresh. `answers` are the remedies chosen for its questions.
ProjectTable computed_table(const Project& project, ProjectTable table, const Values& answers = {},
                            const Progress& progress = {});

Run computed_run(const Project& project, const Analysis& analysis, const Progress& progress = {});

/// What must be computed, in order, for `wanted` to be up to date: themselves, and their inputs that are out of date or
/// have never run.
std::vector<ItemId> update_order(const Project& project, const std::vector<ItemId>& wanted);

/// Brings every item up to date. A refusal names the item at fault.
void update_all(Project& project, const Values& answers = {}, const Progress& progress = {});

/// `cause`, after the name of the item at fault.
Refusal refusal_to_update(const std::string& name, const Refusal& cause);

}  // namespace assay
