#include "core/explore/chart/settings.h"

#include "core/explore/tabulate/fields.h"

namespace assay::explore {
namespace {

Field zone_field(std::string key, std::string label, std::string help) {
  return {.key = std::move(key), .label = std::move(label), .help = std::move(help), .kind = FieldKind::Column};
}

Schema<ChartSettings> make_chart_schema() {
  using S = ChartSettings;
  Schema<S> schema;
  schema.add(&S::x, zone_field("x", "X", "The column that the rows are laid out or grouped by."))
      .add(&S::y, zone_field("y", "Y", "The column to add up, average or compare. With none, rows are counted."))
      .add(&S::colour, zone_field("colour", "Colour", "A column that splits the rows into colours."))
      .add(&S::panels, zone_field("panels", "Panels", "A column with a chart for each of its values."))
      .add(&S::type, {.key = "chart",
                      .label = "Type",
                      .help = "A type that does not suit the columns gives way to one that does.",
                      .kind = FieldKind::Choice,
                      .choices = chart_type_choices()})
      .add(&S::statistic, statistic_field())
      .add(&S::level, level_field())
      .add(&S::grain, grain_field())
      .add(&S::sorting, sorting_field())
      .add(&S::most, {.key = "most",
                      .label = "Groups along X",
                      .help = "How many values are shown before the rest are put together, or about how many ranges.",
                      .kind = FieldKind::Integer,
                      .min = 2,
                      .max = 200,
                      .unset = "automatic",
                      .advanced = true})
      .add(&S::intervals, {.key = "intervals",
                           .label = "95% intervals",
                           .help = "How far a figure could move by chance. Automatic shows those of means, medians "
                                   "and shares with one value.",
                           .kind = FieldKind::Choice,
                           .choices = {{"automatic", "Automatic", Intervals::Automatic},
                                       {"shown", "Shown", Intervals::Shown},
                                       {"hidden", "Hidden", Intervals::Hidden}},
                           .advanced = true})
      .add(&S::hides_smoother, {.key = "no-smoother",
                                .label = "Hide the smoother",
                                .help = "The smoother is the curve through a scatter that follows the mean of Y.",
                                .kind = FieldKind::Flag})
      .add(&S::log_x, {.key = "log-x",
                       .label = "Log scale for X",
                       .help = "Equal distances are equal ratios. Zero and below cannot be drawn.",
                       .kind = FieldKind::Flag})
      .add(&S::log_y, {.key = "log-y",
                       .label = "Log scale for Y",
                       .help = "Equal distances are equal ratios. Zero and below cannot be drawn.",
                       .kind = FieldKind::Flag});
  return schema;
}

}  // namespace

const std::vector<Choice>& chart_type_choices() {
  static const std::vector<Choice> choices{{"automatic", "Automatic", ChartType::Automatic},
                                           {"bar", "Bars", ChartType::Bar},
                                           {"stacked", "Stacked bars", ChartType::Stacked},
                                           {"line", "Line", ChartType::Line},
                                           {"area", "Area", ChartType::Area},
                                           {"histogram", "Histogram", ChartType::Histogram},
                                           {"box", "Box plot", ChartType::Box},
                                           {"scatter", "Scatter", ChartType::Scatter},
                                           {"heat-map", "Heat map", ChartType::HeatMap}};
  return choices;
}

const Schema<ChartSettings>& chart_schema() {
  static const Schema<ChartSettings> schema = make_chart_schema();
  return schema;
}

}  // namespace assay::explore
