#include "core/project/replacement.h"

#include <algorithm>

#include "core/prepare/replay.h"
#include "core/project/naming.h"
#include "core/project/update.h"

namespace assay {
namespace {

/// Which of its file's tables it is: a name, or a query.
std::pair<std::string, std::string> part_of_file(const Source& source) {
  return {value_of<std::string>(source.decided, "table"), value_of<std::string>(source.options, "query")};
}

}  // namespace

ItemId source_table_of(const Project& project, ItemId item) {
  while (project.find_table(item) || project.find_analysis(item)) {
    const ProjectTable* table = project.find_table(item);
    if (table && table->recipe.kind == TableKind::Source) return item;
    const Inputs& inputs = table ? table->recipe.inputs : project.find_analysis(item)->inputs;
    item = input_of(inputs, inputs.contains(table_role) ? table_role : analysis_role);
  }
  return 0;
}

bool is_only_brought_in(const Project& project, ItemId table) {
  const auto starts_from_it = [&](ItemId id) { return id != table && source_table_of(project, id) == table; };
  return !project.dependants(table).empty() && std::ranges::none_of(project.ids(), starts_from_it);
}

bool are_in_one_file(const Source& one, const Source& other) {
  return !one.path.empty() && one.path == other.path && part_of_file(one) != part_of_file(other);
}

Replacements read_replacements(const Project& project, ItemId table, const std::filesystem::path& path,
                               const Values& options, const Progress& progress) {
  const Source& earlier = project.find_table(table)->data.source;
  Replacements replacements = {{table, import_like(earlier, path, options, progress)}};
  const std::vector<TableEntry> offered = list_tables(path);
  if (offered.empty() || options.contains("table") || options.contains("query")) return replacements;
  for (const ProjectTable& other : project.tables) {
    const auto [name, query] = part_of_file(other.data.source);
    if (are_in_one_file(earlier, other.data.source) && (!query.empty() || contains(offered, name, &TableEntry::name))) {
      replacements.push_back({other.id, import_like(other.data.source, path, options, progress)});
    }
  }
  return replacements;
}

void replace_data(Project& project, const Replacements& replacements, const Renaming& old_names, const Values& answers,
                  const Progress& progress) {
  for (const ItemId id : project.in_order(project.ids())) {
    const auto replacement = std::ranges::find(replacements, id, &Replacement::table);
    if (replacement == replacements.end()) continue;
    ProjectTable& table = *project.find_table(id);
    const bool is_named_after_source = table.name == source_name(table.data.source);
    Dataset old = table.data;
    old.steps = with_current_tables(project, std::move(old.steps));
    table.data = replace_source(old, replacement->source, replacement == replacements.begin() ? old_names : Renaming(),
                                answers, progress);
    if (const std::string name = source_name(table.data.source); is_named_after_source && name != table.name) {
      project.rename(id, unused_name(name, project.tables));
    }
  }
}

}  // namespace assay
