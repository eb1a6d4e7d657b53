#include "core/attribution/journeys/journeys.h"

#include "core/attribution/input/readers.h"
#include "core/base/refusal.h"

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

}  // namespace

std::size_t Journeys::entry_count() const {
  std::size_t count = 0;
  for (const Batch& batch : batches) count += batch.entries.size();
  return count;
}

Journeys read_journeys(const Table& table, const Settings& settings, const Progress& progress) {
  const Shape shape = shape_of(settings).value_or(Shape::Paths);
  check_roles(settings, shape);
  return shape == Shape::Log ? read_log(table, settings, progress) : read_path_table(table, settings, progress);
}

Tallies Grouping::pooled(std::span<const Tally> by_path) const {
  Tallies by_group(count);
  for (std::size_t path = 0; path < by_path.size(); ++path) by_group[group_of[path]] += by_path[path];
  return by_group;
}

std::string path_in_words(Path path, const Names& channels) {
  std::string text;
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end) {
    while (end < path.size() && path[end] == path[begin]) ++end;
    if (begin > 0) text += " > ";
    text += channels[path[begin]];
    if (end - begin > 1) text += fmt::format(" × {}", end - begin);
  }
  return text;
}

}  // namespace assay::attribution
