#include "tests/format/description.h"

#include <set>
#include <stdexcept>

#include "core/attribution/stored_schema.h"
#include "core/base/wording.h"
#include "core/boosting/follow_ups/stored_schema.h"
#include "core/boosting/stored_schema.h"
#include "core/catalogue/catalogue.h"
#include "core/explore/stored_schema.h"
#include "core/forecast/stored_schema.h"
#include "core/planning/stored_schema.h"
#include "core/prepare/step_kind.h"
#include "core/project/parts.h"
#include "core/project/presentation.h"
#include "core/project/privacy/stored_schema.h"
#include "core/project/stored_schema.h"
#include "core/project/update.h"
#include "core/selection/stored_schema.h"
#include "core/survival/stored_schema.h"
#include "core/uplift/stored_schema.h"

namespace assay::test {
namespace {

template <class T>
std::string describe_type(Json& types);

template <class T>
Json describe_declared(Json& types) {
  constexpr const auto& schema = stored::schema_of<T>;
  Json named = Json::object();
  const auto add = [&](std::string_view name, const std::string& type) {
    if (!named.emplace(std::string(name), type).second)
      throw std::logic_error(fmt::format("{} is declared twice", name));
  };
  if constexpr (std::is_enum_v<T>) {
    for (const auto& enumerator : schema.enumerators) add(enumerator.name, "");
    Json names = Json::array();
    for (const auto& entry : named.items()) names.push_back(entry.key());
    return stored::tagged("enumeration", names);
  } else if constexpr (stored::is_a<T, std::variant>) {
    std::apply(
        [&]<class... Held>(stored::Alternative<Held>... each) { (add(each.name, describe_type<Held>(types)), ...); },
        schema.alternatives);
    return stored::tagged("variant", named);
  } else {
    std::apply(
        [&]<class... Held>(stored::Member<T, Held>... each) { (add(each.name, describe_type<Held>(types)), ...); },
        schema.members);
    return stored::tagged("record", named);
  }
}

/// Such as "list<learn.tree>". Adds to `types` each declared type that it needs.
template <class T>
std::string describe_type(Json& types) {
  if constexpr (std::is_same_v<T, std::monostate>) {
    return "nothing";
  } else if constexpr (std::is_same_v<T, bool>) {
    return "flag";
  } else if constexpr (stored::Scalar<T>) {
    return std::is_integral_v<T> ? "integer" : std::is_floating_point_v<T> ? "number" : "text";
  } else if constexpr (stored::NumberArray<T>) {
    return "array<" + stored::element_type<typename T::value_type>() + ">";
  } else if constexpr (stored::is_a<T, std::vector> || stored::FixedArray<T>) {
    return "list<" + describe_type<typename T::value_type>(types) + ">";
  } else if constexpr (stored::is_a<T, std::map>) {
    return "map<" + describe_type<typename T::mapped_type>(types) + ">";
  } else if constexpr (stored::is_a<T, std::optional>) {
    return "optional<" + describe_type<typename T::value_type>(types) + ">";
  } else {
    const std::string name = stored::schema_of<T>.name;
    const Json declared = describe_declared<T>(types);
    if (*types.emplace(name, declared).first != declared) throw std::logic_error("two types are called " + name);
    return name;
  }
}

/// For each setting, its choices or else the alternative of Value that holds it.
Json describe_settings(const std::vector<Field>& fields) {
  const std::map<FieldKind, std::string> held_as = {
      {FieldKind::Flag, "flag"},    {FieldKind::Integer, "number"}, {FieldKind::Number, "number"},
      {FieldKind::Text, "text"},    {FieldKind::Choice, "text"},    {FieldKind::Choices, "names"},
      {FieldKind::Column, "text"},  {FieldKind::Columns, "names"},  {FieldKind::Level, "text"},
      {FieldKind::Levels, "names"}, {FieldKind::Amounts, "grid"}};
  Json settings = Json::object();
  for (const Field& field : fields) {
    Names keys = keys_of(field.choices);
    std::ranges::sort(keys);
    settings[field.key] = held_as.at(field.kind) + (keys.empty() ? "" : ": " + joined(keys, ", "));
  }
  return settings;
}

}  // namespace

std::filesystem::path description_path(int version) {
  return fmt::format("core/project/formats/format-{}.json", version);
}

std::filesystem::path golden_path(int version, std::string_view extension) {
  return fmt::format("tests/data/version-{}{}", version, extension);
}

Json describe_format() {
  Json types = Json::object();
  const std::map<std::string, std::string> results = {{"select", describe_type<selection::Outcome>(types)},
                                                      {"boost", describe_type<boosting::Outcome>(types)},
                                                      {"uplift", describe_type<uplift::Outcome>(types)},
                                                      {"attribute", describe_type<attribution::Outcome>(types)},
                                                      {"chart", describe_type<explore::ChartOutcome>(types)},
                                                      {"pivot", describe_type<explore::PivotOutcome>(types)},
                                                      {"survive", describe_type<survival::Outcome>(types)},
                                                      {"forecast", describe_type<forecast::Outcome>(types)},
                                                      {"sample-size", describe_type<planning::Outcome>(types)},
                                                      {"compare", describe_type<boosting::Comparison>(types)},
                                                      {"monitor", describe_type<boosting::StoredMonitoring>(types)}};
  Json format = {{"version", format_version},
                 {"contents", describe_type<records::Project>(types)},
                 {"findings_without_rows", describe_type<FrozenFindings>(types)},
                 {"place", describe_type<SavedPlace>(types)},
                 {"import", describe_settings(import_fields())}};
  format["types"] = types;
  for (const auto& kind : stored::schema_of<TableKind>.enumerators) {
    format["tables"][std::string(kind.name)] = describe_settings(recipe_fields(kind.value));
  }
  for (const AnalysisKind* kind : stored_kinds()) {
    Json inputs = Json::object();
    for (const InputRole& role : kind->inputs) inputs[role.key] = role.analysis.empty() ? "table" : role.analysis;
    format["analyses"][kind->key] = {{"inputs", inputs},
                                     {"result", results.at(kind->key)},
                                     {"settings", describe_settings(kind->settings)},
                                     {"view", describe_settings(kind->view)},
                                     {"decisions", std::set(kind->decisions.begin(), kind->decisions.end())}};
  }
  for (const auto& group : step_kind_groups()) {
    for (const StepKind& kind : group) {
      format["steps"][kind.key] = {{"learned", std::set(kind.learned_keys.begin(), kind.learned_keys.end())},
                                   {"settings", describe_settings(kind.fields)}};
    }
  }
  return format;
}

Json results_of(const Project& project) {
  Json results;
  for (const Analysis& analysis : project.analyses) {
    if (!analysis.run) continue;
    const Run& run = *analysis.run;
    results[analysis.name] = summary_of(run);
    if (run.result->inputs().empty()) continue;
    const Scores scores = run.result->score(run.data.table.take(all_rows(5)), {}, {});
    const auto first = std::ranges::find(scores.columns.columns(), ColumnType::Number, &Column::type)->numbers();
    results[analysis.name]["scores"] = std::vector(first.begin(), first.end());
  }
  return Json::parse(results.dump()).flatten();
}

}  // namespace assay::test
