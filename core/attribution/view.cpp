#include "core/attribution/view.h"

#include "core/analysis/view.h"

namespace assay::attribution {

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>()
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
          .add(&View::model, {.key = "model",
                              .label = "Main model",
                              .help = "The model that ranks the channels, is set against last touch, and splits the "
                                      "budget.",
                              .kind = FieldKind::Choice,
                              .choices = model_choices(),
                              .required = true})
          .add(&View::compared, {.key = "compared",
                                 .label = "Plot",
                                 .help = "The models to draw side by side. The tables always hold them all.",
                                 .kind = FieldKind::Choices,
                                 .choices = model_choices()})
          .add(&View::channel, {.key = "channel", .label = "Highlight", .help = "The channel to pick out everywhere."})
          .add(&View::spend, {.key = "spend",
                              .label = "Spend",
                              .help = "What each channel cost over the period of the data. The three kinds add up.",
                              .kind = FieldKind::Amounts,
                              .headings = {"Total spend", "Cost per touch", "Commission"}})
          .add(&View::commission, {.key = "commission",
                                   .label = "Commission is",
                                   .help = "It is paid on the conversions in which the channel was the last touch.",
                                   .kind = FieldKind::Choice,
                                   .choices = {{"percent", "A percentage of value", Commission::PercentOfValue},
                                               {"fraction", "A fraction of value", Commission::FractionOfValue},
                                               {"each", "An amount per conversion", Commission::PerConversion}},
                                   .required = true})
          .add(&View::switched_off, {.key = "off",
                                     .label = "Switch off",
                                     .help = "The channels to do without.",
                                     .kind = FieldKind::Choices,
                                     .unset = "no channel"});
  return schema;
}

View read_view(const Values& values) { return read_usable(view_schema(), values); }

}  // namespace assay::attribution
