#include "core/attribution/input/read_journeys.h"

#include "core/attribution/input/readers.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// Roles that are shown only for some shapes escape run_analysis() when the shape is left to be inferred.
void check_roles(Settings settings, Shape shape) {
  settings.shape = shape;
  const std::vector<Field>& fields = settings_schema().fields();
  const Values values = settings_schema().write(settings);
  for (const Field& field : fields) {
    if (field.required && is_shown(field, fields, values) && is_empty(current_value(field, values))) {
      refuse_setting(field.key, "“{}” is not set. {}", field.label, field.help);
    }
  }
}

void note_what_was_set_aside(const Settings& settings, Journeys& journeys) {
  const auto note = [&](double count, std::string_view thing, std::string_view what) {
    if (count > 0) {
      journeys.notes.push_back(fmt::format("{} {}{} {}.", in_words(count), thing, count == 1 ? "" : "s", what));
    }
  };
  const Census& census = journeys.census;
  note(census.rows_without_user, "row", "without a user could join no journey");
  note(census.rows_without_time, "row", "without a time could join no journey");
  note(census.rows_without_channel, "row", "named neither a channel nor a conversion, and counted as no touch");
  note(census.rows_out_of_range, "row", "fell outside the dates");
  note(census.rows_with_stray_value, "row", "had a value but no conversion; that value is left out");
  note(census.journeys_without_touch, "non-converting journey", "had no touch, and played no part");
  if (settings.lookback) {
    note(census.touches_before_lookback, "row",
         fmt::format("fell before the lookback of {} days", in_words(*settings.lookback)));
  }
  if (settings.gap) {
    note(census.journeys_cut_by_gap, "journey",
         fmt::format("ended in a silence of over {} days", in_words(*settings.gap)));
  }
  note(journeys.unattributed.conversions, "conversion", "had no touch, and went unattributed");
  note(census.open_journeys, "journey",
       fmt::format(
           "had a touch in the log's last {} days and may yet convert; such journeys {}",
           in_words(settings.gap.value_or(settings.open_days)),
           settings.exclude_open ? "are left out, which raises the conversion rate" : "count as not converting"));
}

}  // namespace

Journeys read_journeys(const Table& table, const Settings& settings, const Progress& progress) {
  const Shape shape = shape_of(settings).value_or(Shape::Paths);
  check_roles(settings, shape);
  Journeys journeys =
      shape == Shape::Log ? read_log(table, settings, progress) : read_path_table(table, settings, progress);
  note_what_was_set_aside(settings, journeys);
  return journeys;
}

}  // namespace assay::attribution
