#include <unordered_map>

#include "core/base/text.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class Ordering { Name, Count, List };

/// The place of each level among `names`, if every one is such a name or its first three letters or more.
std::optional<std::vector<double>> places_among(const Names& levels, const Names& names) {
  std::vector<double> places;
  for (const std::string& level : levels) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return level.size() >= 3 && ascii_lower(name).starts_with(ascii_lower(level));
    });
    if (found == names.end()) return std::nullopt;
    places.push_back(static_cast<double>(found - names.begin()));
  }
  return places;
}

struct LevelOrdering {
  std::string column;
  Ordering ordering = Ordering::Name;
  bool is_reversed = false;
  Names values;

  std::string describe() const {
    const std::string how = ordering == Ordering::List   ? "as " + quoted_list(values, 4)
                            : ordering == Ordering::Name ? "by name"
                                                         : "by their rows";
    return fmt::format("Order the values of {} {}{}", in_quotes(column), how, is_reversed ? ", reversed" : "");
  }

  /// By level, lowest first. Levels that tie go by name.
  std::vector<double> places_of(const Column& category) const {
    const Names& levels = category.levels();
    std::vector<double> places(levels.size());
    if (ordering == Ordering::Count) {
      for (const Code code : category.codes()) {
        if (code != blank_code) --places[static_cast<std::size_t>(code)];
      }
    } else if (ordering == Ordering::List) {
      std::unordered_map<std::string_view, std::size_t> listed;
      for (const std::string& value : values) listed.emplace(value, listed.size());
      std::ranges::transform(levels, places.begin(), [&](const std::string& level) {
        const auto found = listed.find(level);
        return static_cast<double>(found == listed.end() ? listed.size() : found->second);
      });
    } else {
      return places_among(levels, month_names()).value_or(places_among(levels, weekday_names()).value_or(places));
    }
    return places;
  }

  StepOutcome apply(const StepInput& input) const {
    const Column category = input.table.column(column, "column").as_category();
    const Names& levels = category.levels();
    const std::vector<double> places = places_of(category);
    Rows order = all_rows(levels.size());
    std::ranges::sort(order, [&](Row one, Row other) {
      return places[one] != places[other] ? places[one] < places[other]
                                          : is_naturally_before(levels[one], levels[other]);
    });
    if (is_reversed) std::ranges::reverse(order);
    Names ordered;
    std::vector<Code> new_code(levels.size());
    for (const Row level : order) {
      new_code[level] = static_cast<Code>(ordered.size());
      ordered.push_back(levels[level]);
    }
    std::vector<Code> codes(category.size());
    std::ranges::transform(category.codes(), codes.begin(), [&](Code code) {
      return code == blank_code ? code : new_code[static_cast<std::size_t>(code)];
    });
    const std::string note =
        ordered.empty() ? "It has no values." : fmt::format("The order is {}.", quoted_list(ordered, 12));
    return {.table = input.table.with(
                Column::of_codes(column, std::move(codes), std::move(ordered), LevelOrder::Meaningful)),
            .notes = {note},
            .made_from = {{column, {column}}}};
  }
};

}  // namespace

StepKind order_kind() {
  Schema<LevelOrdering> schema;
  schema
      .add(&LevelOrdering::column,
           column_field("column", "Column", "The category whose values to order.", ColumnsOffered::Categories))
      .add(&LevelOrdering::ordering,
           {.key = "by",
            .label = "Order",
            .help = "By name, numbers within a text go by size, and months and weekdays by the calendar.",
            .kind = FieldKind::Choice,
            .choices = {{"name", "By name", Ordering::Name},
                        {"count", "Commonest first", Ordering::Count},
                        {"list", "As I arrange them", Ordering::List}}})
      .add(&LevelOrdering::is_reversed,
           {.key = "reverse", .label = "Reversed", .help = "Turns the order round.", .kind = FieldKind::Flag})
      .add(&LevelOrdering::values, {.key = "values",
                                    .label = "Values that come first",
                                    .help = "The others, and any in new data, follow by name.",
                                    .kind = FieldKind::Levels,
                                    .unset = "none",
                                    .level_of = "column",
                                    .shown_when = Condition{"by", {"list"}},
                                    .advanced = true});
  return bind_kind({.key = "order",
                    .title = "Order of values",
                    .help = "Sets the order in which plots and tables show a category, such as Low, Medium, High."},
                   schema);
}

}  // namespace assay::steps
