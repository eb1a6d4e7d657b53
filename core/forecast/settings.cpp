#include "core/forecast/settings.h"

#include "core/analysis/analysis.h"

namespace assay::forecast {
namespace {

void add_roles(Schema<Settings>& schema) {
  schema
      .add(&Settings::time, {.key = "time",
                             .label = "Date",
                             .help = "The date of each row, or the number of its year or period.",
                             .kind = FieldKind::Column,
                             .required = true})
      .add(&Settings::value, {.key = "value",
                              .label = "Value",
                              .help = "The amount to forecast. Without one, the rows of each period are counted.",
                              .kind = FieldKind::Column,
                              .unset = "count the rows",
                              .offers = ColumnsOffered::Numbers})
      .add(&Settings::series, {.key = "series",
                               .label = "One series for each",
                               .help = "Columns such as store and product, whose values each get a forecast.",
                               .kind = FieldKind::Columns,
                               .unset = "one series"})
      .add(&Settings::grain, {.key = "grain",
                              .label = "By",
                              .help = "The length of a period. The rows that fall in one are combined.",
                              .kind = FieldKind::Choice,
                              .choices = {{"hour", "Hour", Grain::Hour},
                                          {"day", "Day", Grain::Day},
                                          {"week", "Week", Grain::Week},
                                          {"month", "Month", Grain::Month},
                                          {"quarter", "Quarter", Grain::Quarter},
                                          {"year", "Year", Grain::Year}},
                              .unset = "automatic"})
      .add(&Settings::horizon, {.key = "horizon",
                                .label = "Periods ahead",
                                .help = "How many periods to forecast.",
                                .kind = FieldKind::Integer,
                                .min = 1,
                                .max = 2'000,
                                .unset = "automatic"})
      .add(&Settings::known,
           {.key = "known",
            .label = "Known in advance",
            .help = "Columns such as promotions or prices. Give their plans in rows with future dates and "
                    "a blank value. By default, any column that is filled in such rows.",
            .kind = FieldKind::Columns,
            .unset = "automatic"});
}

void add_corrections(Schema<Settings>& schema) {
  schema
      .add(&Settings::combine,
           {.key = "combine",
            .label = "Values",
            .help = "Sales add up over rows, periods and series. Prices and temperatures are averaged.",
            .kind = FieldKind::Choice,
            .choices = {{"sum", "Add up", Combine::Sum}, {"average", "Are averaged", Combine::Average}},
            .unset = "automatic",
            .advanced = true})
      .add(&Settings::gaps, {.key = "gaps",
                             .label = "Periods without a row",
                             .help = "Whether nothing happened in them, or nothing was recorded.",
                             .kind = FieldKind::Choice,
                             .choices = {{"zero", "Are zero", Gaps::Zero}, {"unknown", "Are unknown", Gaps::Unknown}},
                             .unset = "automatic",
                             .advanced = true})
      .add(&Settings::last_period, {.key = "last-period",
                                    .label = "The last period",
                                    .help = "An unfinished period is forecast, and not learned from.",
                                    .kind = FieldKind::Choice,
                                    .choices = {{"complete", "Is complete", LastPeriod::Complete},
                                                {"unfinished", "Is unfinished", LastPeriod::Unfinished}},
                                    .unset = "automatic",
                                    .advanced = true})
      .add(&Settings::season,
           {.key = "season",
            .label = "Periods in a season",
            .help = "After how many periods the pattern repeats, in place of the calendar's. 1 means never.",
            .kind = FieldKind::Integer,
            .min = 1,
            .max = 1'000,
            .unset = "automatic",
            .advanced = true})
      .add(&Settings::seed, seed_field());
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  add_roles(schema);
  add_corrections(schema);
  return schema;
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

}  // namespace assay::forecast
