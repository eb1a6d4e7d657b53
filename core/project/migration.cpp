#include "core/project/migration.h"

#include <array>
#include <map>
#include <optional>

#include "core/base/stored_schema.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/step_kind.h"
#include "core/project/naming.h"

namespace assay::format_1 {
namespace {

struct RenamedMember {
  std::string_view record;
  std::string_view before;
  std::string_view now;
};

constexpr auto renamed_members = std::to_array<RenamedMember>({
    {"attribution.chain", "solo", "single_channel_credit"},
    {"attribution.held_out_fit", "loss", "log_loss"},
    {"attribution.journey_totals", "nulls", "non_conversions"},
    {"attribution.profile", "moves", "transitions"},
    {"attribution.profile", "parts", "roles"},
    {"attribution.profile", "reached", "journeys_by_channel"},
    {"attribution.profile", "steps", "transitions_by_step"},
    {"attribution.profile", "top_tallies", "top_path_totals"},
    {"attribution.result", "census", "row_counts"},
    {"attribution.result", "order_skills", "fit_by_order"},
    {"attribution.shapley", "pair_gain", "interaction_gain"},
    {"attribution.shapley", "paired_skill", "fit_with_interactions"},
    {"attribution.shapley", "skill", "fit"},
    {"attribution.shapley", "synergies", "interactions"},
    {"boosting.class_quality", "observed", "observed_rates"},
    {"boosting.class_quality", "promised", "mean_predicted"},
    {"boosting.evaluation", "beats_guessing", "beats_baseline"},
    {"boosting.evaluation", "judging_metric", "primary_metric"},
    {"boosting.evaluation", "rows_per_weight", "effective_rows_per_weight"},
    {"boosting.evaluation", "widening", "standard_error_inflation"},
    {"boosting.history", "winners", "learner_by_round"},
    {"boosting.leaderboard_entry", "shortfall", "gap_to_best"},
    {"boosting.result", "method", "method_notes"},
    {"boosting.result", "unheeded_time", "ignored_time_column"},
    {"learn.feature", "counts", "level_counts"},
    {"learn.input", "cuts", "bin_edges"},
    {"learn.input", "reading", "transform"},
    {"learn.kernel_axis", "category", "is_category"},
    {"learn.kernel_axis", "places", "landmarks"},
    {"learn.kernel_axis", "spread", "scale"},
    {"learn.kernel_axis", "stretch", "distance_scale"},
    {"learn.tree", "inputs", "split_inputs"},
    {"learn.tree", "lefts", "left_children"},
    {"learn.tree", "rules", "split_rules"},
    {"learn.tree", "sets", "category_sets"},
    {"learn.tree", "values", "leaf_values"},
    {"project.analysis", "looks", "figure_states"},
    {"project.source", "decided", "resolved_options"},
    {"project.step", "others", "other_tables"},
    {"selection.decision", "verdict", "reason"},
    {"selection.group", "weakest", "lowest_correlation"},
    {"selection.result", "likeness", "similarity"},
    {"selection.result", "map", "correlation_map"},
    {"selection.result", "rulings", "decisions"},
    {"selection.result", "verification", "validation"},
    {"selection.search", "criteria", "information_criteria"},
    {"selection.search", "rulings", "decisions"},
    {"selection.search", "tallies", "boruta"},
    {"selection.selection", "curve", "error_curve"},
    {"selection.selection", "fold_choices", "fold_selections"},
    {"selection.selection", "over_everything", "excess_over_all_features"},
    {"selection.selection", "over_main", "excess_over_main"},
    {"selection.selection", "recommended", "recommended_size"},
    {"selection.similarity", "stand_ins", "substitutes"},
    {"selection.validation", "everything", "all_features"},
    {"selection.validation", "folds_with_that_judge", "folds_with_that_estimator"},
    {"selection.validation", "judge", "estimator"},
    {"selection.validation", "limit", "max_features"},
    {"selection.validation", "widening", "standard_error_inflation"},
    {"study.screening", "left_out", "excluded"},
    {"uplift.arm", "audit", "policy_sample"},
    {"uplift.arm", "raw", "unadjusted"},
    {"uplift.arm", "scorer", "model"},
    {"uplift.assessment", "qini_allowance", "qini_optimism"},
    {"uplift.imbalance", "difference", "standardised_difference"},
    {"uplift.imbalance", "weighted", "weighted_difference"},
    {"uplift.ranking", "plain_area", "unnormalised_area"},
    {"uplift.ranking", "widening", "standard_error_inflation"},
    {"uplift.result", "measure", "outcome"},
    {"uplift.result", "wanted", "positive"},
});

std::string current_name(std::string_view record, std::string_view member) {
  const auto* renamed = std::ranges::find_if(
      renamed_members, [&](const RenamedMember& each) { return each.record == record && each.before == member; });
  return std::string(renamed == renamed_members.end() ? member : renamed->now);
}

const Json& described() {
  static const Json parsed = Json::parse(description());
  return parsed;
}

/// The T of "list<T>", if `type` is such a `container`.
std::optional<std::string> item_type(const std::string& type, const std::string& container) {
  if (!type.starts_with(container + '<')) return std::nullopt;
  return type.substr(container.size() + 1, type.size() - container.size() - 2);
}

const Json& at_position(const Json& choices, const Json& position) {
  stored::require(position.is_number_integer(), "choice");
  if (position.get<std::size_t>() >= choices.size()) stored::refuse_unknown("choice", position.dump());
  return choices[position.get<std::size_t>()];
}

/// Format 1 stored enumerators and alternatives by position, and arrays as bare bytes. This names them, and gives
/// members their current names.
Json with_names(Json tree, const std::string& type) {
  if (const auto element = item_type(type, "array")) return stored::tagged(*element, std::move(tree));
  if (const auto held = item_type(type, "optional"))
    return tree.is_null() ? Json() : with_names(std::move(tree), *held);
  for (const char* container : {"list", "map"}) {
    if (const auto item = item_type(type, container)) {
      for (Json& each : tree) each = with_names(std::move(each), *item);
      return tree;
    }
  }
  const Json& types = described().at("types");
  const auto declared = types.find(type);
  if (declared == types.end()) return tree;
  if (declared->contains("enumeration")) return at_position(declared->at("enumeration"), tree);
  if (declared->contains("variant")) {
    const Json& alternative = at_position(declared->at("variant"), tree.at(0));
    return stored::tagged(stored::tag_of(alternative), with_names(std::move(tree.at(1)), alternative.front()));
  }
  stored::require(tree.is_object(), "record");
  const Json& members = declared->at("record");
  Json record = Json::object();
  for (auto member = tree.begin(); member != tree.end(); ++member) {
    if (!members.contains(member.key())) stored::refuse_unknown("stored field", member.key());
    record[current_name(type, member.key())] = with_names(std::move(*member), members.at(member.key()));
  }
  return record;
}

/// Format 1 kept whatever settings an item was handed, and passed over those that were not its own.
void drop_foreign(Json& settings, const std::vector<Field>& fields) {
  Values own = stored::decode<Values>(settings);
  std::erase_if(own, [&](const auto& setting) { return !contains(fields, setting.first, &Field::key); });
  settings = stored::encode(own);
}

void drop_foreign_settings(Json& dataset) {
  drop_foreign(dataset.at("source").at("options"), import_fields());
  for (Json& step : dataset.at("steps")) {
    drop_foreign(step.at("settings"), step_kind(step.at("kind").get<std::string>()).fields);
    for (Json& other : step.at("other_tables")) drop_foreign(other.at("options"), import_fields());
  }
}

/// As source_name() gives it.
std::string name_of_source(const Json& source) {
  return source_name(
      {.path = source.at("path").get<std::string>(), .decided = stored::decode<Values>(source.at("resolved_options"))});
}

/// A step of format 1 held a private copy of each table that it brought in.
template <class IdOf>
void refer_to_tables(Json& dataset, const IdOf& id_of) {
  for (Json& step : dataset.at("steps")) {
    for (Json& other : step.at("other_tables")) {
      other = Json::object({{"id", id_of(other)}, {"name", name_of_source(other)}, {"as_applied", other}});
    }
  }
}

/// Each private copy becomes a table, unless the project has one with the same cells.
void make_graph(Json& contents) {
  std::int64_t highest_id = 0;
  for (const char* items : {"tables", "analyses"}) {
    for (const Json& item : contents.at(items))
      highest_id = std::max<std::int64_t>(highest_id, item.at("id").get<ItemId>());
  }
  Names names;
  std::map<Json, Json> id_by_columns;  // of the tables that bring in none, which can make no cycle
  for (const Json& table : contents.at("tables")) {
    names.push_back(table.at("name").get<std::string>());
    const Json& data = table.at("data");
    const auto stands_alone = [](const Json& step) { return step.at("other_tables").empty(); };
    if (std::ranges::all_of(data.at("steps"), stands_alone)) id_by_columns.emplace(data.at("columns"), table.at("id"));
  }
  std::vector<Json> added;
  const auto id_of = [&](const Json& copy) {
    const auto [known, is_new] = id_by_columns.try_emplace(copy.at("columns"), highest_id + 1);
    if (is_new) {
      names.push_back(unused_name(name_of_source(copy), names));
      const Json data = Json::object({{"source", copy}, {"columns", copy.at("columns")}});
      added.push_back(Json::object({{"id", ++highest_id}, {"name", names.back()}, {"data", data}}));
    }
    return known->second;
  };
  for (Json& table : contents.at("tables")) refer_to_tables(table.at("data"), id_of);
  for (Json& table : added) contents.at("tables").push_back(std::move(table));

  for (Json& analysis : contents.at("analyses")) {
    analysis["inputs"] = stored::tagged(table_role, analysis.at("table"));
    analysis.erase("table");
    // A run's steps only record what it was computed from.
    if (Json& run = analysis.at("run"); !run.is_null()) refer_to_tables(run.at("data"), [](const Json&) { return 0; });
  }
}

/// A boosting result had no settings, but tells those that its exports need.
Values settings_shown_by(const Json& result) {
  const std::string task = result.at("task");
  const auto text = [&](const char* path) { return result.value(Json::json_pointer(path), std::string()); };
  Values settings = {{"target", text("/target")},
                     {"task", task},
                     {"group", text("/group")},
                     {"quantile", result.at("quantile").get<double>()},
                     {"weight", text("/weight")},
                     {"include", result.value("included", Names())},
                     {"fold-by", text("/screening/fold_by")},
                     {"keep-extremes", true}};
  if (task == "binary") settings["positive"] = text("/classes/1");
  if (task == "regression") settings["loss"] = text("/model/ensemble/loss");
  return settings;
}

}  // namespace

Json migrate_contents(Json contents) {
  contents = with_names(std::move(contents), described().at("contents"));
  for (Json& table : contents.at("tables")) drop_foreign_settings(table.at("data"));
  for (Json& analysis : contents.at("analyses")) {
    const std::vector<Field>& fields = analysis_kind(analysis.at("kind").get<std::string>()).settings;
    drop_foreign(analysis.at("settings"), fields);
    if (Json& run = analysis.at("run"); !run.is_null()) {
      drop_foreign(run.at("settings"), fields);
      drop_foreign_settings(run.at("data"));
    }
  }
  make_graph(contents);
  return contents;
}

Json migrate_result(const std::string& kind, Json result) {
  result = with_names(std::move(result), described().at("analyses").at(kind).at("result"));
  if (kind == "boost") result["settings"] = stored::encode(settings_shown_by(result));
  // Attribution kept every row, and its exports must build the same journeys.
  if (kind == "attribute") {
    result.at("settings").update(stored::encode(Values{{"keep-duplicates", true}, {"keep-robots", true}}));
  }
  return result;
}

}  // namespace assay::format_1
