#include "core/project/project.h"

#include <algorithm>

#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/lineage.h"
#include "core/project/naming.h"

namespace assay {
namespace {

template <class Items>
auto* find_item(Items& items, ItemId id) {
  const auto found = std::ranges::find(items, id, &Items::value_type::id);
  return found == items.end() ? nullptr : &*found;
}

ItemId unused_id(const Project& project) {
  ItemId last = project.last_id;
  for (const ItemId id : project.ids()) last = std::max(last, id);
  return last + 1;
}

template <class Item>
ItemId add_item(std::vector<Item>& items, Item item, ItemId id) {
  item.name = unused_name(item.name, items);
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

void add_files(const Dataset& data, std::vector<std::filesystem::path>& paths) {
  paths.emplace_back(data.source.path);
  for (const Step& step : data.steps) {
    for (const OtherTable& other : step.others) paths.emplace_back(other.source.path);
  }
}

}  // namespace

const ProjectTable* Project::find_table(ItemId id) const { return find_item(tables, id); }
ProjectTable* Project::find_table(ItemId id) { return find_item(tables, id); }
const Analysis* Project::find_analysis(ItemId id) const { return find_item(analyses, id); }
Analysis* Project::find_analysis(ItemId id) { return find_item(analyses, id); }
const ReportItem* Project::find_report(ItemId id) const { return find_item(reports, id); }
ReportItem* Project::find_report(ItemId id) { return find_item(reports, id); }

bool Project::has_all(const Inputs& inputs) const {
  return std::ranges::all_of(inputs, [this](const auto& input) { return has(input.second); });
}

std::vector<ItemId> Project::ids() const {
  std::vector<ItemId> all;
  for (const ProjectTable& table : tables) all.push_back(table.id);
  for (const Analysis& analysis : analyses) all.push_back(analysis.id);
  for (const ReportItem& report : reports) all.push_back(report.id);
  return all;
}

const std::string& Project::name_of(ItemId id) const {
  if (const ReportItem* report = find_report(id)) return report->name;
  const ProjectTable* table = find_table(id);
  return table ? table->name : find_analysis(id)->name;
}

std::vector<std::filesystem::path> Project::files() const {
  std::vector<std::filesystem::path> paths;
  for (const ProjectTable& table : tables) add_files(table.data, paths);
  for (const Analysis& analysis : analyses) {
    if (analysis.run) add_files(analysis.run->data, paths);
  }
  return paths;
}

ItemId Project::add_table(const std::string& name, Dataset data, Recipe recipe) {
  const ItemId id = add_item(tables, {.name = name, .data = data, .recipe = std::move(recipe)}, unused_id(*this));
  set_data(id, std::move(data));
  return id;
}

ItemId Project::add_analysis(Analysis analysis) { return add_item(analyses, std::move(analysis), unused_id(*this)); }

ItemId Project::add_report(const std::string& name, ReportDesign design) {
  return add_item(reports, {.name = name, .design = std::move(design)}, unused_id(*this));
}

void Project::set_data(ItemId table, Dataset data) {
  for (Step& step : data.steps) {
    for (OtherTable& other : step.others) {
      if (!find_table(other.id)) other.id = add_table(other.name, prepare_dataset(other.source));
      if (stands_on(other.id, table)) {
        refuse("{} is made from this table, and so cannot be brought into it.", in_quotes(name_of(other.id)));
      }
    }
  }
  ProjectTable& edited = *find_table(table);
  // An edit that began before the table's last update brings back the rows of before.
  if (data.source.table != edited.data.source.table) edited.recipe.used.clear();
  edited.data = std::move(data);
}

void Project::set_input(ItemId analysis, const InputRole& role, ItemId input) {
  Inputs& inputs = find_analysis(analysis)->inputs;
  if (input == 0) {
    inputs.erase(role.key);
  } else if (contains(candidates(analysis, role), input)) {
    inputs[role.key] = input;
  } else {
    refuse("{} cannot be the input “{}” of {}.", in_quotes(name_of(input)), role.label, in_quotes(name_of(analysis)));
  }
}

void Project::rename(ItemId id, const std::string& name) {
  if (ProjectTable* table = find_table(id)) table->name = name;
  if (Analysis* analysis = find_analysis(id)) analysis->name = name;
  if (ReportItem* report = find_report(id)) report->name = name;
  for (ProjectTable& table : tables) {
    for (Step& step : table.data.steps) {
      if (OtherTable* other = find_item(step.others, id)) other->name = name;
    }
  }
}

ItemId Project::duplicate(ItemId id) {
  if (const ProjectTable* table = find_table(id)) return add_item(tables, *table, unused_id(*this));
  if (const ReportItem* report = find_report(id)) return add_item(reports, *report, unused_id(*this));
  const Analysis* analysis = find_analysis(id);
  return analysis ? add_analysis(*analysis) : id;
}

void Project::move(ItemId id, int places) {
  move_item(tables, id, places);
  move_item(analyses, id, places);
  move_item(reports, id, places);
}

void Project::check_removable(ItemId id) const {
  std::vector<ItemId> gone = {id};
  for (const ItemId each : dependants(id)) {
    const ProjectTable* table = find_table(each);
    const auto goes = [&](const auto& input) { return contains(gone, input.second); };
    if (table && std::ranges::none_of(table->recipe.inputs, goes)) {
      const std::vector<Link> links = links_of(each);
      const ItemId brought = std::ranges::find_first_of(links, gone, {}, &Link::input)->input;
      refuse("{} cannot be deleted, for a step of {} brings in the rows of {}. Remove that step first.",
             in_quotes(name_of(id)), in_quotes(table->name), in_quotes(name_of(brought)));
    }
    gone.push_back(each);
  }
}

void Project::remove(ItemId id) {
  std::vector<ItemId> gone = dependants(id);
  gone.push_back(id);
  std::erase_if(tables, [&](const ProjectTable& table) { return contains(gone, table.id); });
  std::erase_if(analyses, [&](const Analysis& analysis) { return contains(gone, analysis.id); });
  for (Analysis& analysis : analyses) {
    std::erase_if(analysis.inputs, [&](const auto& input) { return contains(gone, input.second); });
  }
  std::erase_if(reports, [id](const ReportItem& report) { return report.id == id; });
  for (ReportItem& report : reports) {
    std::erase_if(report.design.parts, [&](const ReportPart& part) { return contains(gone, part.analysis); });
  }
}

Run run_on(const Dataset& data, const std::string& kind, const Values& settings, const Progress& progress,
           const Outputs& others) {
  const AnalysisKind& analysis = analysis_kind(kind);
  return {settings_in_force(analysis.settings, settings), data,
          run_analysis(analysis, with_origins(data), settings, progress, others), std::string(version()), others};
}

}  // namespace assay
