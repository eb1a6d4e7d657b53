#include "core/forecast/findings/premises.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::forecast {
namespace {

Action correction(std::string label, std::string help, const std::string& key, std::string choice) {
  return {.label = std::move(label),
          .help = std::move(help),
          .kind = ActionKind::Rerun,
          .changes = {{key, std::move(choice)}}};
}

Premise series_premise(const Outcome& outcome) {
  const Reading& reading = outcome.reading;
  const Calendar& calendar = outcome.calendar;
  const std::size_t first = std::ranges::min_element(outcome.series, {}, &Outlook::first)->first;
  Premise premise{fmt::format("{} by {}, from {} to {}.", counted(outcome.series.size(), "series", "series"),
                              calendar.period_word(), calendar.period_name(first),
                              calendar.period_name(outcome.end - 1))};
  if (reading.value.empty()) {
    premise.text += " The rows of each period were counted.";
  } else if (!outcome.adds_up()) {
    premise.text += fmt::format(" {} is averaged, and not added up.", in_quotes(reading.value));
    premise.corrections = {correction("Add it up", "Right for amounts such as sales.", "combine", "sum")};
  } else if (reading.pools_rows) {
    premise.text += " The rows of each period were added up.";
    premise.corrections = {correction("Average them", "Right for readings such as prices.", "combine", "average")};
  }
  return premise;
}

Premise gaps_premise(const Reading& reading) {
  const std::string periods = counted(reading.empty_periods, "period without a row is", "periods without a row are");
  if (reading.gaps == Gaps::Zero) {
    return {periods + " taken for zero.",
            {correction("They are unknown", "Right if nothing was recorded then.", "gaps", "unknown")}};
  }
  return {periods + " taken for unknown.",
          {correction("They are zero", "Right if nothing happened then.", "gaps", "zero")}};
}

}  // namespace

Action keep_last_period(const Outcome& outcome) {
  return correction(outcome.calendar.period_name(outcome.end) + " is complete",
                    "Learns from the last period as it stands.", "last-period", "complete");
}

std::vector<Premise> premises_of(const Outcome& outcome) {
  const Reading& reading = outcome.reading;
  std::vector<Premise> premises = {series_premise(outcome)};
  if (reading.empty_periods > 0) premises.push_back(gaps_premise(reading));
  if (reading.drops_last) {
    premises.push_back({fmt::format("The last {}, {}, is taken for unfinished, and is the first to be forecast.",
                                    outcome.calendar.period_word(), outcome.calendar.period_name(outcome.end)),
                        {keep_last_period(outcome)}});
  }
  if (!reading.known.empty()) premises.push_back({fmt::format("Known in advance: {}.", quoted_list(reading.known))});
  return premises;
}

}  // namespace assay::forecast
