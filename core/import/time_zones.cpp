#include "core/import/time_zones.h"

#include <date/tz.h>

#include <cmath>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay {
namespace {

std::chrono::seconds whole_seconds(double time) { return std::chrono::seconds(std::llround(std::floor(time))); }

UtcOffset in_minutes(std::chrono::seconds offset) {
  return static_cast<UtcOffset>(std::chrono::round<std::chrono::minutes>(offset).count());
}

/// A column's name may hold an equals sign, and a zone's cannot.
bool is_choice_for(const std::string& choice, const std::string& column) {
  return choice.rfind('=') == column.size() && choice.starts_with(column);
}

const date::time_zone* find_zone(std::string_view name) {
  std::string wanted = ascii_lower(trimmed(name));
  std::ranges::replace(wanted, ' ', '_');
  for (const date::time_zone& zone : date::get_tzdb().zones) {
    // The database's folder also links to the computer's own zone, on which no result may depend.
    if (wanted != "localtime" && ascii_lower(zone.name()) == wanted) return &zone;
  }
  refuse_setting("time-zone",
                 "There is no time zone named {}. Zones have names such as Europe/Paris, America/New_York or UTC.",
                 in_quotes(name));
}

}  // namespace

TimeZone::TimeZone(std::string_view name) : zone_(find_zone(name)) {}

std::string TimeZone::name() const { return zone_->name(); }

UtcOffset TimeZone::offset_at(double instant) const {
  return in_minutes(zone_->get_info(date::sys_seconds(whole_seconds(instant))).offset);
}

UtcOffset TimeZone::offset_showing(double local_time) const {
  return in_minutes(zone_->get_info(date::local_seconds(whole_seconds(local_time))).first.offset);
}

Names time_zone_names() {
  Names names{"UTC"};
  for (const date::time_zone& zone : date::get_tzdb().zones) {
    // Names without a region are old aliases, and in those under Etc the sign is the reverse of what it seems.
    if (contains(zone.name(), '/') && !zone.name().starts_with("Etc/")) names.push_back(zone.name());
  }
  return names;
}

std::string zone_chosen_for(const std::string& column, const Names& choices) {
  const auto found =
      std::ranges::find_if(choices, [&](const std::string& each) { return is_choice_for(each, column); });
  return found == choices.end() ? "" : found->substr(column.size() + 1);
}

Names with_zone_choice(Names choices, const std::string& column, const std::string& zone) {
  std::erase_if(choices, [&](const std::string& each) { return is_choice_for(each, column); });
  if (!zone.empty()) choices.push_back(column + '=' + zone);
  return choices;
}

void check_zone_choices(const Names& choices) {
  for (const std::string& choice : choices) {
    if (!contains(choice, '=')) {
      refuse_setting("time-zone", "{} must name a column and a zone, as in sold_at=Europe/Paris.", in_quotes(choice));
    }
    find_zone(std::string_view(choice).substr(choice.rfind('=') + 1));
  }
}

}  // namespace assay
