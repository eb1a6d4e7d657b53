#include "core/import/typing/times.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/import/time_zones.h"
#include "core/import/typing/numeric_dates.h"

namespace assay::reading {
namespace {

/// Says whether the times are in UTC by their form.
bool convert_numbers(std::vector<double>& numbers, Names& remarks) {
  const NumericDate& form = numeric_date_form(numbers);
  std::size_t lost = 0;
  for (double& number : numbers) {
    if (is_blank(number)) continue;
    number = form.seconds(number);
    lost += is_blank(number);
  }
  remarks.push_back(fmt::format("the numbers are read as {}", form.description));
  if (lost > 0) remarks.back() += fmt::format(", and {} of another form became blank", counted(lost, "cell"));
  return form.is_in_utc;
}

/// What was read as an offset is the end of a range.
void keep_starts_of_ranges(Parsed& times) {
  for (std::size_t row = 0; row < times.offsets.size(); ++row) {
    if (times.offsets[row] >= 0 || times.offsets[row] == no_zone) continue;
    times.values[row] += 60.0 * times.offsets[row];
    times.offsets[row] = no_zone;
  }
}

void keep_own_clocks(Parsed& times, Names& remarks) {
  bool has_zones = false;
  std::size_t unzoned = 0;
  for (std::size_t row = 0; row < times.offsets.size(); ++row) {
    if (times.offsets[row] == no_zone) {
      unzoned += !is_blank(times.values[row]);
      times.offsets[row] = 0;
    }
    has_zones |= times.offsets[row] != 0;
  }
  if (!has_zones) return;
  remarks.emplace_back("hours and days go by the clock that each time was written in");
  if (unzoned > 0) remarks.back() += fmt::format(", and UTC is taken for {} without a zone", counted(unzoned, "time"));
}

void move_to_zone(Parsed& times, const TimeZone& zone, bool is_in_utc, Names& remarks, const Progress& progress) {
  times.offsets.resize(times.values.size(), no_zone);
  bool has_converted = false;
  bool has_local = false;
  for (std::size_t row = 0; row < times.values.size(); ++row) {
    if (row % levels_between_checks == 0) progress.check();
    double& time = times.values[row];
    UtcOffset& offset = times.offsets[row];
    if (is_blank(time)) continue;
    if (offset != no_zone || is_in_utc) {
      offset = zone.offset_at(time);
      has_converted = true;
    } else {
      offset = zone.offset_showing(time);
      time -= 60.0 * offset;
      has_local = true;
    }
  }
  if (has_converted) remarks.push_back(fmt::format("times are converted to the clock of {}", zone.name()));
  if (has_local) remarks.push_back(fmt::format("times without a zone are taken to be on the clock of {}", zone.name()));
}

}  // namespace

Column make_times(const std::string& name, Parsed parsed, const ImportOptions& options, Names& remarks,
                  const Progress& progress) {
  bool is_in_utc = contains(options.written_in_utc, name);
  if (parsed.survey.plan.type == ColumnType::Number) is_in_utc |= convert_numbers(parsed.values, remarks);
  if (parsed.survey.holds_ranges()) {
    keep_starts_of_ranges(parsed);
    remarks.emplace_back("a range of times is read as its start");
  }
  if (const std::string zone = zone_chosen_for(name, options.time_zone); zone.empty()) {
    keep_own_clocks(parsed, remarks);
  } else {
    move_to_zone(parsed, TimeZone(zone), is_in_utc, remarks, progress);
  }
  return Column::of_times(name, std::move(parsed.values), std::move(parsed.offsets));
}

}  // namespace assay::reading
