#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/project/items.h"

namespace assay {

enum class Staleness { Fresh, SettingsChanged, DataChanged, ResultChanged, InputOutOfDate };

/// An edge of the graph, as the item that stands on `input` sees it.
struct Link {
  ItemId input = 0;
  bool has_changed = false;  ///< since the item was computed
  bool is_required = true;
};

/// The document: a graph of items, without cycles. It shares its columns and results with its copies, so undo swaps
/// whole projects.
struct Project {
  std::string report_title;  ///< with the comment, what a new report starts from
  std::string report_comment;
  std::vector<ProjectTable> tables;
  std::vector<Analysis> analyses;
  std::string currency;  ///< a symbol such as "€", or none
  std::vector<ReportItem> reports;
  ItemId last_id = 0;  ///< new items get higher ids, for a job may still name one that has gone; not stored

  const ProjectTable* find_table(ItemId id) const;
  ProjectTable* find_table(ItemId id);
  const Analysis* find_analysis(ItemId id) const;
  Analysis* find_analysis(ItemId id);
  const ReportItem* find_report(ItemId id) const;
  ReportItem* find_report(ItemId id);
  bool has(ItemId id) const { return find_table(id) || find_analysis(id) || find_report(id); }
  bool has_all(const Inputs& inputs) const;
  std::vector<ItemId> ids() const;
  const std::string& name_of(ItemId id) const;

  /// Every file that data was read from.
  std::vector<std::filesystem::path> files() const;

  // Editing, in project.cpp.

  /// A name that is taken gets a number.
  ItemId add_table(const std::string& name, Dataset data, Recipe recipe = {});
  ItemId add_analysis(Analysis analysis);
  ItemId add_report(const std::string& name, ReportDesign design);

  /// Any table that a step has just read becomes one of the project. Refuses a cycle.
  void set_data(ItemId table, Dataset data);

  /// Zero leaves the role empty. Refuses what candidates() would not offer.
  void set_input(ItemId analysis, const InputRole& role, ItemId input);

  void rename(ItemId id, const std::string& name);
  ItemId duplicate(ItemId id);

  /// Moves an item up (-1) or down (+1) among its own sort.
  void move(ItemId id, int places);

  /// Refuses if its going would take along a table that only joins or appends it, or something made from it.
  void check_removable(ItemId id) const;

  /// With its dependants(). An analysis that can do without it loses only that input, and a report its parts.
  void remove(ItemId id);

  // The graph, in graph.cpp.

  std::vector<Link> links_of(ItemId id) const;
  Output output_of(ItemId id) const;
  Outputs outputs_of(const Inputs& inputs) const;

  /// `wanted` and all that they stand on, each after its inputs. Refuses a cycle, and an input that is not there.
  std::vector<ItemId> in_order(const std::vector<ItemId>& wanted) const;
  bool stands_on(ItemId id, ItemId input) const { return contains(in_order({id}), input); }

  /// Those that cannot do without `id`, directly or not.
  std::vector<ItemId> dependants(ItemId id) const;

  bool fits(ItemId input, const InputRole& role) const;

  /// The items that fit the role, and would make no cycle.
  std::vector<ItemId> candidates(ItemId id, const InputRole& role) const;

  /// An item is out of date if its settings or what an input gives have changed since it was computed, or if an input
  /// is out of date. An analysis that has never run is not.
  std::map<ItemId, Staleness> staleness() const;
  Staleness staleness(ItemId id) const { return staleness().at(id); }

  /// The tables and analyses that are out of date, each after its inputs.
  std::vector<ItemId> out_of_date() const;
};

Run run_on(const Dataset& data, const std::string& kind, const Values& settings, const Progress& progress = {},
           const Outputs& others = {});

}  // namespace assay
