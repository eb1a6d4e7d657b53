#include "core/attribution/guess.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/column_sample.h"
#include "core/attribution/role_scores.h"
#include "core/attribution/settings.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// The longest run of columns whose names differ only in a number, such as “step 1”, “step 2”.
Names step_columns(const Table& table) {
  std::map<std::string, Names> families;
  for (const Column& column : table.columns()) {
    std::string stem = column.name();
    const bool is_numbered = std::erase_if(stem, is_digit) > 0;
    if (is_numbered && column.type() != ColumnType::DateTime) families[stem].push_back(column.name());
  }
  Names longest;
  for (const auto& [stem, names] : families) {
    if (names.size() > std::max<std::size_t>(longest.size(), 1)) longest = names;
  }
  return longest;
}

/// Hands out columns to roles, each column once.
class Casting {
 public:
  Casting(const Table& table, Values values) : table_(table), values_(std::move(values)) {}

  /// A role that the user has set or emptied stays so.
  void cast(const std::string& role, const std::function<double(const Column&)>& suits, double at_least = 0) {
    if (values_.contains(role) && std::holds_alternative<std::string>(values_[role])) return;
    std::string best;
    for (const Column& column : table_.columns()) {
      const double score = is_taken(column.name()) ? 0 : suits(column);
      if (score <= at_least) continue;
      at_least = score;
      best = column.name();
    }
    if (!best.empty()) values_[role] = best;
  }

  bool has(const std::string& role) const { return !value_of<std::string>(values_, role).empty(); }
  Values& values() { return values_; }

 private:
  bool is_taken(const std::string& name) const {
    return std::ranges::any_of(settings_schema().fields(), [&](const Field& field) {
      if (!is_shown(field, settings_schema().fields(), values_)) return false;
      if (field.kind == FieldKind::Columns) return contains(value_of<Names>(values_, field.key), name);
      return field.kind == FieldKind::Column && value_of<std::string>(values_, field.key) == name;
    });
  }

  const Table& table_;
  Values values_;
};

std::string guess_shape(const Table& table, const Values& given) {
  const auto is_set = [&](const char* role) { return !value_of<std::string>(given, role).empty(); };
  if (is_set("shape")) return value_of<std::string>(given, "shape");
  if (is_set("path")) return "paths";
  if (!value_of<Names>(given, "step").empty()) return "steps";
  if (is_set("user") || is_set("time") || is_set("channel") || is_set("converted")) return "log";

  const auto best = [&](double (*suits)(const Column&)) {
    double score = 0;
    for (const Column& column : table.columns()) score = std::max(score, suits(column));
    return score;
  };
  const double path = best(as_path);
  const bool is_timed = best(as_time) > 0;
  if (path > by_plain_contents || (path > by_name && !is_timed)) return "paths";
  const std::size_t steps = step_columns(table).size();
  if (steps > 0 && (!is_timed || 2 * steps > table.columns().size())) return "steps";
  // An arrow alone may be a product's category, as in “Home > Garden”.
  return is_timed && (path < by_plain_contents || best(named_as_channel) > 0) ? "log" : "paths";
}

void cast_log(const Table& table, Casting& casting) {
  const auto column_of = [&](const char* role) { return table.find(value_of<std::string>(casting.values(), role)); };
  std::size_t most_times = 0;
  for (const Column& column : table.columns()) most_times = std::max(most_times, distinct_event_times(column));
  casting.cast("time", [&](const Column& column) { return as_finest_time(column, most_times); });

  // Failing a name, the user and the channel wait for what the other roles leave.
  casting.cast("user", as_user, by_name);
  std::optional<ColumnSample> users;
  if (const Column* user = column_of("user")) users.emplace(*user);
  const auto as_users_channel = [&](const Column& column) { return as_channel(column, users ? &*users : nullptr); };
  casting.cast("channel", as_users_channel, by_name);
  casting.cast("converted", as_event);
  casting.cast("user", as_user);
  casting.cast("channel", as_users_channel);

  const Column* channel = column_of("channel");
  if (!casting.has("converted") && channel && !conversion_levels(*channel).empty()) {
    casting.values()["converted"] = channel->name();
  }
}

}  // namespace

Values guess_roles(const Table& table, const Values& given) {
  const std::string shape = guess_shape(table, given);
  Casting casting(table, changed(given, {{"shape", shape}}));
  if (shape == "log") {
    cast_log(table, casting);
  } else {
    if (shape == "paths") casting.cast("path", as_path);
    if (shape == "steps" && value_of<Names>(given, "step").empty()) casting.values()["step"] = step_columns(table);
    casting.cast("conversions", as_conversions);
    casting.cast("nulls", as_nulls);
    if (!casting.has("nulls")) casting.cast("journeys", as_journeys);
  }
  casting.cast("value", as_value);
  if (shape == "log" && !casting.has("converted") && casting.has("value")) {
    casting.values()["converted"] = casting.values()["value"];
  }
  return std::move(casting.values());
}

Values with_roles(const Table& table, const Values& given, Names& notes) {
  if (shape_of(settings_schema().read(given))) return given;
  Values guessed = guess_roles(table, given);
  Names roles;
  for (const Field& field : settings_schema().fields()) {
    const bool is_role = field.kind == FieldKind::Column || field.kind == FieldKind::Columns;
    if (!is_role || given.contains(field.key) || !guessed.contains(field.key)) continue;
    const Value& value = guessed[field.key];
    const Names columns =
        field.kind == FieldKind::Column ? Names{std::get<std::string>(value)} : std::get<Names>(value);
    roles.push_back(fmt::format("{}: {}", field.label, quoted_list(columns, 3)));
  }
  notes.push_back(fmt::format("The roles were guessed. {}.", joined(roles, "; ")));
  return guessed;
}

}  // namespace assay::attribution
