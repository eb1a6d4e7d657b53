#include "core/uplift/view.h"

#include "core/analysis/view.h"

namespace assay::uplift {
namespace {

constexpr double largest_amount = 1e15;

Field amount_field(std::string key, std::string label, std::string help, std::string unset) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Number,
          .max = largest_amount,
          .unset = std::move(unset)};
}

Schema<View> make_view_schema() {
  Schema<View> schema;
  schema
      .add(&View::arm, {.key = "arm",
                        .label = "Treatment",
                        .help = "The treatment on show. The plan chooses among all of them.",
                        .kind = FieldKind::Choice})
      .add(&View::cost, amount_field("cost", "Cost per person", "What it costs to treat one person.", "not set"))
      .add(&View::value,
           amount_field(
               "value", "Value of an outcome",
               "What one outcome gained, or one loss avoided, is worth. For revenue, enter the margin on each unit.",
               "not set"))
      .add(&View::budget, amount_field("budget", "Budget", "The most to spend. It needs a cost per person.", "none"))
      .add(&View::audience,
           amount_field("audience", "People", "How many people you can choose from, if they are like those here.",
                        "as in the table"))
      .add(&View::cut_off, {.key = "cut-off",
                            .label = "Cut-off (%)",
                            .help = "The share of people to treat, from the highest score down. You can also drag it.",
                            .kind = FieldKind::Number,
                            .max = 100,
                            .unset = "best"})
      .add(&View::hold_out,
           {.key = "hold-out",
            .label = "Hold out (%)",
            .help = "A random share of the list to leave untreated, so that the campaign can be measured.",
            .kind = FieldKind::Number,
            .max = 50,
            .unset = "none"})
      .add(&View::arm_costs, {.key = "arm-costs",
                              .label = "Costs that differ",
                              .help = "A treatment's own cost per person. An empty one takes the common cost.",
                              .kind = FieldKind::Amounts,
                              .headings = {"Cost per person"},
                              .max = largest_amount})
      .add(&View::models, {.key = "models",
                           .label = "Curves of",
                           .help = "The models whose curves are drawn.",
                           .kind = FieldKind::Choices,
                           .unset = "all"})
      .add(&View::perfect, {.key = "perfect",
                            .label = "Perfect line",
                            .help = "Adds the curve of an order that knows every outcome. No model can come near it.",
                            .kind = FieldKind::Flag})
      .add(&View::top, {.key = "top",
                        .label = "Uplift in the top (%)",
                        .help = "The share of people, from the highest score down, whose uplift the table gives.",
                        .kind = FieldKind::Integer,
                        .min = 1,
                        .max = 100})
      .add(&View::decile_model, {.key = "decile-model",
                                 .label = "Deciles of",
                                 .help = "The model whose scores form the deciles.",
                                 .kind = FieldKind::Choice})
      .add(&View::driver, {.key = "driver",
                           .label = "Feature",
                           .help = "The feature across which the effect is shown.",
                           .kind = FieldKind::Choice});
  return schema;
}

}  // namespace

const Schema<View>& view_schema() {
  static const Schema<View> schema = make_view_schema();
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::uplift
