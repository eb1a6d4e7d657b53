#include "core/attribution/guess.h"

#include <algorithm>
#include <map>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "core/attribution/journeys/sequences.h"
#include "core/attribution/settings.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

// Each as_ROLE function scores how well a column suits that role, from 0 for not at all. Contents that merely fit the
// role add less than `by_name`, so they settle ties and stand in where no name helps.
constexpr double by_name = 1;            ///< a telling name scores between this and twice this
constexpr double by_plain_contents = 3;  ///< for arrows in a path or dates in a time, which outweigh any name

/// 0 if no word of the column's name starts with a stem; otherwise higher for a stem earlier in the list.
double named_like(const Column& column, Vocabulary stems) {
  const Names words = words_of(column.name());
  double score = 2 * by_name;
  for (const std::string_view stem : stems) {
    // A short stem such as “id” or “no” must be a whole word.
    const auto fits = [&](const std::string& word) { return stem.size() > 3 ? word.starts_with(stem) : word == stem; };
    if (std::ranges::any_of(words, fits)) return score;
    score -= 0.05;
  }
  return 0;
}

bool is_number(const Column& column) { return column.type() == ColumnType::Number; }

double as_value(const Column& column) {
  if (!is_number(column) || named_like(column, {"cost", "spend", "null", "id"}) > 0) return 0;
  return named_like(column, {"revenue", "value", "amount", "sales", "gmv", "price", "worth"});
}

double as_nulls(const Column& column) {
  return is_number(column) ? named_like(column, {"null", "non", "nonconv", "not", "unconv", "lost", "loss", "fail"})
                           : 0;
}

double as_conversions(const Column& column) {
  if (column.type() == ColumnType::DateTime || as_value(column) > 0 || as_nulls(column) > 0 ||
      named_like(column, {"rate", "time", "days", "id", "path"}) > 0) {
    return 0;
  }
  const double named = named_like(column, {"conv", "purchas", "orders", "transactions", "won", "success", "goal", "key",
                                           "sale", "bought", "outcome"});
  if (column.is_category()) return column.levels().size() <= 30 && !conversion_levels(column).empty() ? named + 0.5 : 0;
  const auto is_positive = [](double number) { return number > 0; };
  if (std::ranges::none_of(column.numbers(), is_positive)) return named / 10;
  return named + (is_flag(column) ? 0.6 : 0);
}

double as_event(const Column& column) {
  const double marked = as_conversions(column);
  return marked > 0 || !column.is_category() ? marked : named_like(column, {"event", "action", "interaction"}) / 10;
}

/// By its whole name only, for “touch_count” counts something else.
double as_journeys(const Column& column) {
  const bool is_named =
      spells(column.name(), {"journeys", "totaljourneys", "journeycount", "paths", "totalpaths", "pathcount", "users",
                             "totalusers", "usercount", "visitors", "count", "frequency", "occurrences"});
  return is_named && is_number(column) ? 1 : 0;
}

double as_path(const Column& column) {
  if (!column.is_category()) return 0;
  const double named = named_like(column, {"path", "journey", "sequence", "touchpoints"});
  try {
    const std::string separator = guess_separator(column.levels());
    const bool is_arrow = separator.ends_with('>') || separator == "→";
    if (is_arrow) return named + by_plain_contents;
    return named + (separator.empty() ? 0 : 0.5);
  } catch (const Refusal&) {
    return named + by_plain_contents;  // a repeat count past the limit, which the run will explain
  }
}

double as_time(const Column& column) {
  const double named = named_like(column, {"timestamp", "time", "datetime", "date", "ts", "day", "when"});
  if (column.type() == ColumnType::DateTime) return named + by_plain_contents;
  return is_number(column) ? named : 0;
}

double as_user(const Column& column) {
  const double named = named_like(column, {"user", "customer", "cookie", "visitor", "client", "uid", "person",
                                           "contact", "account", "lead", "journey", "id"});
  // Failing a name, the text with the most values.
  const double variety = static_cast<double>(column.levels().size()) / static_cast<double>(column.size() + 1);
  return column.type() == ColumnType::DateTime ? 0 : named + variety / 2;
}

double as_channel(const Column& column) {
  const double named = named_like(column, {"channel", "source", "medium", "campaign", "touch", "referr"});
  const std::size_t levels = column.levels().size();
  return named + (levels > 1 && levels <= channel_limit ? 1 - 1 / static_cast<double>(levels) : 0) / 50;
}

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
  void cast(const std::string& role, double (*suits)(const Column&), double at_least = 0) {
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
  return is_timed && (path < by_plain_contents || best(as_channel) > by_name) ? "log" : "paths";
}

}  // namespace

Values guess_roles(const Table& table, const Values& given) {
  const std::string shape = guess_shape(table, given);
  Casting casting(table, changed(given, {{"shape", shape}}));
  if (shape == "log") {
    casting.cast("time", as_time);
    casting.cast("channel", as_channel, by_name);  // failing a name, it waits for what the other roles leave
    casting.cast("converted", as_event);
    casting.cast("user", as_user);
    casting.cast("channel", as_channel);
    const Column* channel = table.find(value_of<std::string>(casting.values(), "channel"));
    if (!casting.has("converted") && channel && !conversion_levels(*channel).empty()) {
      casting.values()["converted"] = channel->name();
    }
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
