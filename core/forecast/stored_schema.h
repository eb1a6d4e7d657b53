#pragma once

#include "core/base/stored_schema.h"
#include "core/forecast/outcome.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::forecast {

constexpr auto stored_schema(stored::Type<Grain>) {
  return stored::enumeration<Grain>("forecast.grain", {{"hour", Grain::Hour},
                                                       {"day", Grain::Day},
                                                       {"week", Grain::Week},
                                                       {"month", Grain::Month},
                                                       {"quarter", Grain::Quarter},
                                                       {"year", Grain::Year},
                                                       {"step", Grain::Step}});
}

constexpr auto stored_schema(stored::Type<Combine>) {
  return stored::enumeration<Combine>("forecast.combine", {{"sum", Combine::Sum}, {"average", Combine::Average}});
}

constexpr auto stored_schema(stored::Type<Gaps>) {
  return stored::enumeration<Gaps>("forecast.gaps", {{"zero", Gaps::Zero}, {"unknown", Gaps::Unknown}});
}

constexpr auto stored_schema(stored::Type<Regime>) {
  return stored::enumeration<Regime>(
      "forecast.regime",
      {{"established", Regime::Established}, {"young", Regime::Young}, {"mostly_zero", Regime::MostlyZero}});
}

constexpr auto stored_schema(stored::Type<Reading>) {
  return stored::Record{
      "forecast.reading",
      stored::Member{"time_column", &Reading::time},
      stored::Member{"value_column", &Reading::value},
      stored::Member{"series_columns", &Reading::series},
      stored::Member{"known_inputs", &Reading::known},
      stored::Member{"combine", &Reading::combine},
      stored::Member{"pools_rows", &Reading::pools_rows},
      stored::Member{"gaps", &Reading::gaps},
      stored::Member{"empty_periods", &Reading::empty_periods},
      stored::Member{"unplanned_periods", &Reading::unplanned},
      stored::Member{"drops_last", &Reading::drops_last},
      stored::Member{"last_was_low", &Reading::last_was_low},
  };
}

constexpr auto stored_schema(stored::Type<Calendar>) {
  return stored::Record{
      "forecast.calendar",
      stored::Member{"grain", &Calendar::grain},
      stored::Member{"stride", &Calendar::stride},
      stored::Member{"has_dates", &Calendar::has_dates},
      stored::Member{"times", &Calendar::times},
      stored::Member{"cycles", &Calendar::cycles},
      stored::Member{"has_year", &Calendar::has_year},
  };
}

constexpr auto stored_schema(stored::Type<Band>) {
  return stored::Record{
      "forecast.band",
      stored::Member{"low", &Band::low},
      stored::Member{"high", &Band::high},
  };
}

constexpr auto stored_schema(stored::Type<Outlook>) {
  return stored::Record{
      "forecast.outlook",
      stored::Member{"name", &Outlook::name},
      stored::Member{"key", &Outlook::key},
      stored::Member{"regime", &Outlook::regime},
      stored::Member{"first", &Outlook::first},
      stored::Member{"past", &Outlook::past},
      stored::Member{"median", &Outlook::median},
      stored::Member{"mean", &Outlook::mean},
      stored::Member{"band_80", &Outlook::likely},
      stored::Member{"band_95", &Outlook::wide},
      stored::Member{"total_band_80", &Outlook::total},
      stored::Member{"tested_from", &Outlook::tested_from},
      stored::Member{"tested", &Outlook::tested},
  };
}

constexpr auto stored_schema(stored::Type<Surprise>) {
  return stored::Record{
      "forecast.surprise",
      stored::Member{"series", &Surprise::series},
      stored::Member{"period", &Surprise::period},
      stored::Member{"expected", &Surprise::expected},
      stored::Member{"size", &Surprise::size},
  };
}

constexpr auto stored_schema(stored::Type<Blend>) {
  return stored::Record{
      "forecast.blend",
      stored::Member{"smoothed", &Blend::smoothed},
      stored::Member{"boosted", &Blend::boosted},
      stored::Member{"naive", &Blend::naive},
  };
}

constexpr auto stored_schema(stored::Type<Accuracy>) {
  return stored::Record{
      "forecast.accuracy",
      stored::Member{"origins", &Accuracy::origins},
      stored::Member{"reach", &Accuracy::reach},
      stored::Member{"miss", &Accuracy::miss},
      stored::Member{"relative_miss", &Accuracy::relative_miss},
      stored::Member{"gain", &Accuracy::gain},
      stored::Member{"mase", &Accuracy::mase},
      stored::Member{"misses_ahead", &Accuracy::misses_ahead},
      stored::Member{"naive_misses_ahead", &Accuracy::naive_misses_ahead},
  };
}

constexpr auto stored_schema(stored::Type<Outcome>) {
  return stored::Record{
      "forecast.outcome",
      stored::Member{"reading", &Outcome::reading},
      stored::Member{"calendar", &Outcome::calendar},
      stored::Member{"end", &Outcome::end},
      stored::Member{"horizon", &Outcome::horizon},
      stored::Member{"series", &Outcome::series},
      stored::Member{"totals", &Outcome::totals},
      stored::Member{"surprises", &Outcome::surprises},
      stored::Member{"known_effects", &Outcome::known_effects},
      stored::Member{"blend", &Outcome::blend},
      stored::Member{"accuracy", &Outcome::accuracy},
      stored::Member{"notes", &Outcome::notes},
  };
}

}  // namespace assay::forecast
