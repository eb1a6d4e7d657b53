#include "core/attribution/view.h"

#include "core/analysis/view.h"

namespace assay::attribution {

namespace {

void add_credit_view(Schema<View>& schema) {
  schema
      .add(&View::measure,
           {.key = "measure",
            .label = "Credit for",
            .help = "Whether to count conversions or add up their value.",
            .kind = FieldKind::Choice,
            .choices = {{"conversions", "Conversions", Measure::Conversions}, {"value", "Value", Measure::Value}}})
      .add(&View::scale, {.key = "scale",
                          .label = "Show",
                          .help = "Shares are among the channels alone, so that Shapley's baseline does not make "
                                  "its channels look small.",
                          .kind = FieldKind::Choice,
                          .choices = {{"shares", "Shares", Scale::Shares}, {"amounts", "Amounts", Scale::Amounts}}})
      .add(&View::model,
           {.key = "model",
            .label = "Main model",
            .help = "The model that ranks the channels, is set against last touch, and guides the budget.",
            .kind = FieldKind::Choice,
            .choices = model_choices(),
            .required = true})
      .add(&View::compared, {.key = "compared",
                             .label = "Plot",
                             .help = "The models to draw side by side. The tables always hold them all.",
                             .kind = FieldKind::Choices,
                             .choices = model_choices()})
      .add(&View::channel, {.key = "channel", .label = "Highlight", .help = "The channel to pick out everywhere."});
}

void add_spend_view(Schema<View>& schema) {
  schema
      .add(&View::spend, {.key = "spend",
                          .label = "Spend",
                          .help = "What each channel cost over the period of the data. The three kinds add up. What is "
                                  "typed takes the place of the table of spend.",
                          .kind = FieldKind::Amounts,
                          .headings = {"Total spend", "Cost per touch", "Commission"}})
      .add(&View::commission, {.key = "commission",
                               .label = "Commission is",
                               .help = "It is paid on the conversions in which the channel was the last touch.",
                               .kind = FieldKind::Choice,
                               .choices = {{"percent", "Percent: 0.5 is 0.5%", Commission::PercentOfValue},
                                           {"fraction", "Fraction: 0.5 is 50%", Commission::FractionOfValue},
                                           {"each", "An amount per conversion", Commission::PerConversion}},
                               .required = true})
      .add(&View::entries, {.key = "edit",
                            .label = "Type in figures",
                            .help = "Shows a grid with a row for each channel.",
                            .kind = FieldKind::Choice,
                            .choices = {{"none", "Not now", Entries::None},
                                        {"spend", "Spend", Entries::Spend},
                                        {"limits", "Limits and elasticities", Entries::Limits}},
                            .required = true})
      .add(&View::limits,
           {.key = "limits",
            .label = "Limits",
            .help =
                "The least and the most to spend on a channel, in place of the largest move, and its own elasticity.",
            .kind = FieldKind::Amounts,
            .headings = {"Least", "Most", "Elasticity"}});
}

Field number_field(std::string key, std::string label, std::string help, double min, double max,
                   std::string unset = {}) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Number,
          .min = min,
          .max = max,
          .unset = std::move(unset)};
}

void add_plan_view(Schema<View>& schema) {
  constexpr double most_money = 1e15;
  schema
      .add(&View::budget,
           number_field("budget", "Budget",
                        "The most to spend in all. Without one, the plan spends what earns the most profit.", 0,
                        most_money, "any"))
      .add(&View::margin, number_field("margin", "Margin (%)",
                                       "The share of a conversion's value that you keep, before marketing.", 1, 100))
      .add(&View::max_move,
           number_field(
               "max-move", "Largest move (%)",
               "How far the plan may move a channel from today's spend. The data say little about spend far from it.",
               1, 1000))
      .add(&View::worth,
           number_field("worth", "A conversion is worth",
                        "Where the data hold no value. With it, the plan aims at profit.", 0, most_money, "unknown"))
      .add(&View::elasticity,
           number_field(
               "elasticity", "Assumed elasticity",
               "How returns diminish where the data do not say: at 0.5, 10% more spend brings 5% more conversions.",
               0.01, 0.99))
      .add(&View::plan_for,
           {.key = "plan-for",
            .label = "Plan for",
            .help = "Scales today's spend and credit from the days that the data cover to this length of time.",
            .kind = FieldKind::Choice,
            .choices = period_choices(),
            .unset = "as long as the data"})
      .add(&View::data_days,
           number_field("data-days", "The data cover (days)",
                        "A table of paths does not say, and a plan for another length of time needs it.", 1, 36'500,
                        "unknown"))
      .add(&View::tried, {.key = "try",
                          .label = "Response curve of",
                          .help = "The channel whose response curve is drawn, and whose spend can be dragged.",
                          .kind = FieldKind::Choice,
                          .required = true})
      .add(&View::tried_spend,
           number_field("try-spend", "Held at (% of today)",
                        "Holds the channel of the response curve at this spend, and plans the others round it.", 0,
                        1100, "planned"));
}

void add_test_view(Schema<View>& schema) {
  schema
      .add(&View::lifts, {.key = "lifts",
                          .label = "Lift tests",
                          .help = "The conversions that a test says the channel caused, over the period of the data, "
                                  "and half the width of their 95% interval.",
                          .kind = FieldKind::Amounts,
                          .headings = {"Extra conversions", "Give or take"}})
      .add(&View::shows_lifts, {.key = "show-lifts",
                                .label = "Type in lift tests",
                                .help = "Shows the grid in which they are typed.",
                                .kind = FieldKind::Flag})
      .add(&View::switched_off, {.key = "off",
                                 .label = "What if we stop",
                                 .help = "The channels to do without.",
                                 .kind = FieldKind::Choices,
                                 .unset = "no channel"});
}

void add_part_view(Schema<View>& schema) {
  schema
      .add(&View::compare,
           {.key = "compare",
            .label = "By",
            .help = "Whether to divide the credit by period or by segment.",
            .kind = FieldKind::Choice,
            .choices = {{"period", "Period", SplitBy::Period}, {"segment", "Segment", SplitBy::Segment}},
            .required = true})
      .add(&View::part, {.key = "part",
                         .label = "Compare",
                         .help = "A period or a segment.",
                         .kind = FieldKind::Choice,
                         .required = true})
      .add(&View::other_part, {.key = "other-part",
                               .label = "With",
                               .help = "The period or segment to set beside it.",
                               .kind = FieldKind::Choice,
                               .required = true});
}

void add_path_view(Schema<View>& schema) {
  schema
      .add(&View::steps, {.key = "steps",
                          .label = "Steps",
                          .help = "How many touches to draw.",
                          .kind = FieldKind::Integer,
                          .min = 2,
                          .max = 50})
      .add(&View::converters_only, {.key = "converters",
                                    .label = "Converters only",
                                    .help = "Leaves out the journeys that did not convert.",
                                    .kind = FieldKind::Flag})
      .add(&View::backwards, {.key = "backwards",
                              .label = "Backwards from the conversion",
                              .help = "Lines up the journeys that converted by their last touch.",
                              .kind = FieldKind::Flag})
      .add(&View::branch, {.key = "branch",
                           .label = "Branch",
                           .help = "The touches to follow, such as “Search > Email”, or backwards “Email < Search”."})
      .add(&View::grouped, {.key = "to-group",
                            .label = "Group channels",
                            .help = "Tick two or more to count them as one.",
                            .kind = FieldKind::Choices,
                            .unset = "none"})
      .add(&View::group_name,
           {.key = "group-name", .label = "Call them", .help = "The name of that group.", .unset = "automatic"});
}

}  // namespace

const Schema<View>& view_schema() {
  static const Schema<View> schema = [] {
    Schema<View> all;
    for (const auto add : {add_credit_view, add_spend_view, add_plan_view, add_test_view, add_part_view, add_path_view})
      add(all);
    return all;
  }();
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::attribution
