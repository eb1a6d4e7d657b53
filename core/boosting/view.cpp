#include "core/boosting/view.h"

#include "core/analysis/view.h"
#include "core/base/text.h"

namespace assay::boosting {
namespace {

constexpr std::string_view handle_prefix = "if:";

void add_decisions(Schema<View>& schema) {
  constexpr double largest_amount = 1e15;
  schema
      .add(&View::chosen_class, {.key = "class",
                                 .label = "Class",
                                 .help = "The class to look at, against all the others.",
                                 .kind = FieldKind::Choice})
      .add(&View::cost, {.key = "cost",
                         .label = "Cost of acting",
                         .help = "What it costs to act on one row, such as a call or an inspection.",
                         .kind = FieldKind::Number,
                         .max = largest_amount,
                         .unset = "per row"})
      .add(&View::gain, {.key = "gain",
                         .label = "Gain if it works",
                         .help = "What one success is worth, such as a customer who is kept, before the cost.",
                         .kind = FieldKind::Number,
                         .max = largest_amount,
                         .unset = "per success"})
      .add(&View::success_rate,
           {.key = "success-rate",
            .label = "How often it works",
            .help = "The share of true cases in which acting succeeds: 0.3, or 30, is three in ten, and 1 is always.",
            .kind = FieldKind::Number,
            .max = 100})
      .add(&View::capacity, {.key = "capacity",
                             .label = "Capacity",
                             .help = "The most rows of a table that you can act on.",
                             .kind = FieldKind::Integer,
                             .unset = "no limit"})
      .add(&View::threshold, {.key = "threshold",
                              .label = "Chance from",
                              .help = "The cut-off as a probability: 0.4 chooses the rows with 40% or more.",
                              .kind = FieldKind::Number,
                              .max = 1,
                              .unset = "automatic"})
      .add(&View::top_percent, {.key = "top",
                                .label = "Top % of rows",
                                .help = "The same cut-off as a share: this much of a table is chosen, likeliest first.",
                                .kind = FieldKind::Number,
                                .min = 0.01,
                                .max = 100,
                                .unset = "automatic"});
}

Schema<View> make_view_schema() {
  Schema<View> schema;
  add_decisions(schema);
  schema
      .add(&View::errors_by, {.key = "errors-by",
                              .label = "Errors by",
                              .help = "Shows whether the model errs more for some values of this column.",
                              .kind = FieldKind::Choice,
                              .unset = "none"})
      .add(&View::feature, {.key = "feature",
                            .label = "Feature",
                            .help = "The feature whose effect is shown first.",
                            .kind = FieldKind::Choice})
      .add(&View::row, {.key = "row",
                        .label = "Row",
                        .help = "The number of the row to explain. Clicking a dot sets it.",
                        .kind = FieldKind::Text})
      .add(&View::id, {.key = "id",
                       .label = "Row's id",
                       .help = "The id of the row to explain. Clicking a dot sets it.",
                       .kind = FieldKind::Text})
      .add(&View::start, {.key = "start",
                          .label = "Start from",
                          .help = "The row to try changes on: its id, or its number if the rows have no ids.",
                          .kind = FieldKind::Text,
                          .unset = "a typical row"})
      .add(&View::adjustable, {.key = "adjust",
                               .label = "I can change",
                               .help = "The features that you control. Assay searches them for the best prediction.",
                               .kind = FieldKind::Choices,
                               .unset = "nothing"})
      .add(&View::aim, {.key = "aim",
                        .label = "Best is",
                        .help = "Which way the search should move the prediction.",
                        .kind = FieldKind::Choice,
                        .choices = {{"lower", "Lowest", Aim::Lower}, {"higher", "Highest", Aim::Higher}}});
  return schema;
}

}  // namespace

const Schema<View>& view_schema() {
  static const Schema<View> schema = make_view_schema();
  return schema;
}

View read_view(const Values& values) {
  View view = read_usable(view_schema(), values);
  if (view.success_rate > 1) view.success_rate /= 100;
  for (const auto& [key, value] : values) {
    if (key.starts_with(handle_prefix) && !is_empty(value)) view.handles[key.substr(handle_prefix.size())] = value;
  }
  return view;
}

const Names& decision_keys() {
  static const Names keys{"class", "cost", "gain", "success-rate", "capacity", "threshold", "top"};
  return keys;
}

std::string handle_key(const std::string& feature) { return std::string(handle_prefix) + feature; }

bool is_profiler_key(const std::string& key) {
  return key.starts_with(handle_prefix) || is_one_of(key, {"start", "adjust", "aim"});
}

bool view_change_withdraws(const std::string& changed, const std::string& other) {
  if (changed == "start") return other.starts_with(handle_prefix);
  if (is_one_of(changed, {"row", "id"})) return is_one_of(other, {"row", "id"});
  return is_one_of(other, {"threshold", "top"}) && contains(decision_keys(), changed);
}

}  // namespace assay::boosting
