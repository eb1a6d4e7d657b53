#include "core/survival/settings.h"

#include "core/analysis/analysis.h"

namespace assay::survival {
namespace {

Field role_field(std::string key, std::string label, std::string help, std::string unset,
                 ColumnsOffered offers = ColumnsOffered::Any) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Column,
          .unset = std::move(unset),
          .offers = offers};
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  schema
      .add(&Settings::duration,
           role_field("duration", "Duration", "How long each row stayed, or has stayed so far.", "from the dates"))
      .add(&Settings::event,
           role_field("event", "Event", "The column that says whether the row has gone: left, failed or dropped out.",
                      "whoever has an end"))
      .add(&Settings::happened,
           {.key = "happened",
            .label = "Values that mean gone",
            .help = "The values of the event column that mean it happened. Other rows are still there.",
            .kind = FieldKind::Levels,
            .unset = "automatic",
            .level_of = "event",
            .advanced = true})
      .add(&Settings::start,
           role_field("start", "Start date", "When each row began. It also sorts the rows into cohorts.", "none",
                      ColumnsOffered::Dates))
      .add(&Settings::end,
           role_field("end", "End date", "When each row went, in place of a duration. A blank means still there.",
                      "none", ColumnsOffered::Dates))
      .add(&Settings::value,
           role_field("value", "Value per period",
                      "What a row brings in each unit of time, such as a monthly fee. It gives lifetime values.",
                      "none", ColumnsOffered::Numbers))
      .add(&Settings::unit, {.key = "unit",
                             .label = "Unit of time",
                             .help = "What the durations are counted in.",
                             .kind = FieldKind::Choice,
                             .choices = {{"auto", "Automatic", Unit::Unnamed},
                                         {"hours", "Hours", Unit::Hours},
                                         {"days", "Days", Unit::Days},
                                         {"weeks", "Weeks", Unit::Weeks},
                                         {"months", "Months", Unit::Months},
                                         {"years", "Years", Unit::Years},
                                         {"stages", "Stages", Unit::Stages}}})
      .add(&Settings::until, {.key = "until",
                              .label = "Watched until",
                              .help = "The day on which rows without an end were still there, such as 2025-06-30.",
                              .unset = "the latest date",
                              .advanced = true})
      .add(&Settings::ignore, study::ignore_field())
      .add(&Settings::include, study::include_field())
      .add(&Settings::fold_by, study::fold_by_field())
      .add(&Settings::separate_rows, study::separate_rows_field())
      .add(&Settings::seed, seed_field());
  return schema;
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

}  // namespace assay::survival
