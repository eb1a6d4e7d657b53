#include <algorithm>
#include <set>

#include "core/catalogue/catalogue.h"
#include "core/prepare/linked_data.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/project.h"

namespace assay {
namespace {

bool has_changed(const Project& project, const Outputs& used, const std::string& role, ItemId input) {
  const auto found = used.find(role);
  if (found == used.end()) return true;
  const ProjectTable* table = project.find_table(input);
  return table ? table->data.table != found->second.table : project.output_of(input) != found->second;
}

bool has_changed(const Project& project, const Table& used, ItemId input) {
  const ProjectTable* table = project.find_table(input);
  return !table || table->data.table != used;
}

/// In a copy without rows, a result holds until its table is given some.
bool has_changed(const Project& project, const Run& run, ItemId input) {
  if (FrozenResult::in(run.result)) return project.output_of(input).table.rows() > 0;
  // A run on a linked table has rows of its own: a larger sample, or the server's counts.
  const ProjectTable* table = project.find_table(input);
  return !table || !stand_for_same_rows(run.data, table->data);
}

std::vector<Link> table_links(const Project& project, const ProjectTable& table) {
  std::vector<Link> links;
  for (const auto& [role, input] : table.recipe.inputs) {
    links.push_back({input, has_changed(project, table.recipe.used, role, input)});
  }
  for (const Step& step : table.data.steps) {
    for (const OtherTable& other : step.others) {
      if (other.id != 0) links.push_back({other.id, has_changed(project, other.source.table, other.id)});
    }
  }
  return links;
}

std::vector<Link> analysis_links(const Project& project, const Analysis& analysis) {
  std::vector<Link> links;
  for (const InputRole& role : analysis_kind(analysis.kind).inputs) {
    const ItemId input = input_of(analysis.inputs, role.key);
    if (input == 0) continue;
    const bool differs =
        analysis.run && (role.key == table_role ? has_changed(project, *analysis.run, input)
                                                : has_changed(project, analysis.run->used, role.key, input));
    links.push_back({input, differs, role.required});
  }
  return links;
}

std::vector<Link> report_links(const ReportItem& report) {
  std::vector<Link> links;
  for (const ReportPart& part : report.design.parts) {
    if (part.analysis != 0 && !contains(links, part.analysis, &Link::input)) {
      links.push_back({.input = part.analysis, .is_required = false});
    }
  }
  return links;
}

bool have_settings_changed(const Analysis& analysis) {
  Names filled;
  for (const auto& [role, input] : analysis.inputs) {
    if (role != table_role) filled.push_back(role);
  }
  if (!std::ranges::equal(filled, std::views::keys(analysis.run->used))) return true;
  return std::ranges::any_of(analysis_kind(analysis.kind).applicable_settings(filled), [&](const Field& field) {
    const Value& now = current_value(field, analysis.settings);
    const Value& then = current_value(field, analysis.run->settings);
    return now != then && !(is_empty(now) && is_empty(then));
  });
}

Staleness staleness_of(const Project& project, ItemId id, const std::map<ItemId, Staleness>& of_inputs) {
  const Analysis* analysis = project.find_analysis(id);
  if (analysis && !analysis->run) return Staleness::Fresh;
  const std::vector<Link> links = project.links_of(id);
  if (std::ranges::any_of(links,
                          [&](const Link& link) { return link.has_changed && project.find_table(link.input); })) {
    return Staleness::DataChanged;
  }
  if (analysis && have_settings_changed(*analysis)) return Staleness::SettingsChanged;
  if (std::ranges::any_of(links, &Link::has_changed)) return Staleness::ResultChanged;
  const auto is_fresh = [&](const Link& link) { return of_inputs.at(link.input) == Staleness::Fresh; };
  return std::ranges::all_of(links, is_fresh) ? Staleness::Fresh : Staleness::InputOutOfDate;
}

}  // namespace

std::vector<Link> Project::links_of(ItemId id) const {
  if (const ProjectTable* table = find_table(id)) return table_links(*this, *table);
  if (const Analysis* analysis = find_analysis(id)) return analysis_links(*this, *analysis);
  if (const ReportItem* report = find_report(id)) return report_links(*report);
  refuse("An item stands on one that is not there.");
}

Output Project::output_of(ItemId id) const {
  if (const ProjectTable* table = find_table(id)) return {.table = table->data.table};
  const Analysis* analysis = find_analysis(id);
  if (!analysis || !analysis->run) return {};
  Values decisions = analysis->view;
  std::erase_if(decisions, [&keys = analysis_kind(analysis->kind).decisions](const auto& entry) {
    return !contains(keys, entry.first) || is_empty(entry.second);
  });
  return {.result = analysis->run->result, .decisions = std::move(decisions)};
}

Outputs Project::outputs_of(const Inputs& inputs) const {
  Outputs outputs;
  for (const auto& [role, input] : inputs) outputs[role] = output_of(input);
  return outputs;
}

std::vector<ItemId> Project::in_order(const std::vector<ItemId>& wanted) const {
  // Depth first, on a stack of its own, for a file may hold a chain of any length.
  struct Visit {
    ItemId id;
    bool is_leaving;
  };
  std::vector<Visit> stack;
  for (auto id = wanted.rbegin(); id != wanted.rend(); ++id) stack.push_back({*id, false});
  std::set<ItemId> entered;
  std::set<ItemId> placed;
  std::vector<ItemId> order;
  while (!stack.empty()) {
    const Visit visit = stack.back();
    stack.pop_back();
    if (visit.is_leaving) {
      placed.insert(visit.id);
      order.push_back(visit.id);
    } else if (!placed.contains(visit.id)) {
      if (!entered.insert(visit.id).second) refuse("An item stands on itself.");
      stack.push_back({visit.id, true});
      for (const Link& link : links_of(visit.id)) stack.push_back({link.input, false});
    }
  }
  return order;
}

std::vector<ItemId> Project::dependants(ItemId id) const {
  std::vector<ItemId> found;
  const auto leads_there = [&](const Link& link) {
    return link.is_required && (link.input == id || contains(found, link.input));
  };
  for (const ItemId each : in_order(ids())) {
    if (std::ranges::any_of(links_of(each), leads_there)) found.push_back(each);
  }
  return found;
}

bool Project::fits(ItemId input, const InputRole& role) const {
  const Analysis* analysis = find_analysis(input);
  return analysis ? analysis->kind == role.analysis : find_table(input) && role.analysis.empty();
}

std::vector<ItemId> Project::candidates(ItemId id, const InputRole& role) const {
  std::vector<ItemId> found = ids();
  std::erase_if(found, [&](ItemId each) { return !fits(each, role) || stands_on(each, id); });
  return found;
}

std::map<ItemId, Staleness> Project::staleness() const {
  std::map<ItemId, Staleness> found;
  for (const ItemId id : in_order(ids())) {
    const Staleness own = staleness_of(*this, id, found);
    found[id] = own;
  }
  return found;
}

std::vector<ItemId> Project::out_of_date() const {
  std::vector<ItemId> order = in_order(ids());
  std::erase_if(order,
                [this, found = staleness()](ItemId id) { return find_report(id) || found.at(id) == Staleness::Fresh; });
  return order;
}

}  // namespace assay
