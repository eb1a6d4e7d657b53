#include "core/project/project.h"

#include <algorithm>

#include "core/base/version.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/lineage.h"

namespace assay {
namespace {

template <class Items>
auto* find_item(Items& items, ItemId id) {
  const auto found = std::ranges::find(items, id, &Items::value_type::id);
  return found == items.end() ? nullptr : &*found;
}

ItemId unused_id(const Project& project) {
  ItemId highest = 0;
  for (const ProjectTable& table : project.tables) highest = std::max(highest, table.id);
  for (const Analysis& analysis : project.analyses) highest = std::max(highest, analysis.id);
  return highest + 1;
}

template <class Item>
ItemId add_item(std::vector<Item>& items, Item item, ItemId id) {
  const std::string wanted = item.name;
  for (int number = 2; contains(items, item.name, &Item::name); ++number) {
    item.name = fmt::format("{} {}", wanted, number);
  }
  item.id = id;
  items.push_back(std::move(item));
  return id;
}

template <class Item>
void move_item(std::vector<Item>& items, ItemId id, int places) {
  Item* item = find_item(items, id);
  if (!item) return;
  const std::ptrdiff_t to = item - items.data() + places;
  if (to >= 0 && to < std::ssize(items)) std::swap(*item, items[static_cast<std::size_t>(to)]);
}

bool same_settings(const std::vector<Field>& fields, const Values& some, const Values& others) {
  return std::ranges::all_of(fields, [&](const Field& field) {
    const Value& one = current_value(field, some);
    const Value& other = current_value(field, others);
    return one == other || (is_empty(one) && is_empty(other));
  });
}

void add_inputs(const Dataset& data, std::vector<std::filesystem::path>& paths) {
  paths.emplace_back(data.source.path);
  for (const Step& step : data.steps) {
    for (const Source& other : step.others) paths.emplace_back(other.path);
  }
}

}  // namespace

const ProjectTable* Project::find_table(ItemId id) const { return find_item(tables, id); }
ProjectTable* Project::find_table(ItemId id) { return find_item(tables, id); }
const Analysis* Project::find_analysis(ItemId id) const { return find_item(analyses, id); }
Analysis* Project::find_analysis(ItemId id) { return find_item(analyses, id); }

ItemId Project::add_table(const std::string& name, Dataset data) {
  return add_item(tables, {.name = name, .data = std::move(data)}, unused_id(*this));
}

ItemId Project::add_analysis(Analysis analysis) { return add_item(analyses, std::move(analysis), unused_id(*this)); }

void Project::rename(ItemId id, const std::string& name) {
  if (ProjectTable* table = find_table(id)) table->name = name;
  if (Analysis* analysis = find_analysis(id)) analysis->name = name;
}

ItemId Project::duplicate(ItemId id) {
  if (const ProjectTable* table = find_table(id)) return add_table(table->name, table->data);
  const Analysis* analysis = find_analysis(id);
  return analysis ? add_analysis(*analysis) : id;
}

void Project::move(ItemId id, int places) {
  move_item(tables, id, places);
  move_item(analyses, id, places);
}

void Project::remove(ItemId id) {
  std::erase_if(tables, [id](const ProjectTable& table) { return table.id == id; });
  std::erase_if(analyses, [id](const Analysis& analysis) { return analysis.id == id || analysis.table == id; });
}

Staleness Project::staleness(const Analysis& analysis) const {
  if (!analysis.run) return Staleness::Fresh;
  if (analysis.run->data.table != find_table(analysis.table)->data.table) return Staleness::DataChanged;
  const bool same = same_settings(analysis_kind(analysis.kind).settings, analysis.settings, analysis.run->settings);
  return same ? Staleness::Fresh : Staleness::SettingsChanged;
}

std::vector<std::filesystem::path> Project::inputs() const {
  std::vector<std::filesystem::path> paths;
  for (const ProjectTable& table : tables) add_inputs(table.data, paths);
  for (const Analysis& analysis : analyses) {
    if (analysis.run) add_inputs(analysis.run->data, paths);
  }
  return paths;
}

Run run_on(const Dataset& data, const std::string& kind, const Values& settings, const Progress& progress) {
  const AnalysisKind& analysis = analysis_kind(kind);
  return {settings_in_force(analysis.settings, settings), data,
          run_analysis(analysis, with_origins(data), settings, progress), std::string(version())};
}

}  // namespace assay
