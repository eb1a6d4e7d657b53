#include "core/survival/storage.h"

#include <algorithm>

#include "core/survival/stored_schema.h"

namespace assay::survival {
namespace {

using stored::require;

bool are_times(std::span<const double> times) {
  return std::ranges::all_of(times, [](double time) { return time >= 0 && std::isfinite(time); }) &&
         std::ranges::is_sorted(times);
}

void validate(const Spells& spells, const Table& table) {
  require(spells.durations.size() == spells.size() && spells.gone.size() == spells.size() &&
              are_times(spells.durations) &&
              std::ranges::all_of(spells.rows, [&](Row row) { return row < table.rows(); }) &&
              std::ranges::all_of(spells.gone, [](std::uint8_t gone) { return gone <= 1; }),
          "list of durations");
}

void validate(const Predicted& predicted, const Stages& stages, const Table& table) {
  validate(predicted.spells, table);
  const Curves& curves = predicted.curves;
  require(curves.staying.size() == predicted.spells.size() * stages.size() &&
              (curves.staying.empty() || curves.stages == stages.size()) &&
              std::ranges::all_of(curves.staying, [](float chance) { return chance > 0 && chance <= 1; }),
          "list of curves");
}

void validate(const Stages& stages, const HazardModel& model) {
  require(stages.size() > 0 && are_times(stages.ends) && stages.ends.back() > 0 && !stages.times.empty() &&
              stages.times[0] == 0 && are_times(stages.times) && stages.positions.size() == stages.times.size() &&
              are_times(stages.positions) && stages.areas.size() == stages.times.size(),
          "stages");
  require(model.pooled.size() == stages.size() && model.offsets.size() == stages.size(), "hazards of the stages");
  if (!model.booster) return;
  learn::validate(*model.booster);
  require(model.booster->encoding.columns.size() > stage_columns && model.booster->ensemble.outputs.size() == 1,
          "hazard model");
}

}  // namespace

Json encode_outcome(const Outcome& outcome) { return stored::encode(outcome); }

Outcome without_rows(const Outcome& outcome, const Table& table, std::size_t least_rows) {
  Outcome bare{.reading = {.duration = outcome.reading.duration,
                           .unit = outcome.reading.unit,
                           .value_unit = outcome.reading.value_unit},
               .value = outcome.value,
               .usual_horizon = outcome.usual_horizon,
               .stages = make_stages(outcome.spells, least_rows),
               .model = outcome.model.anonymised(table, least_rows)};
  for (const Driver& driver : outcome.drivers) {
    bare.drivers.push_back({driver.feature, {driver.early.size}, {driver.late.size}});
  }
  return bare;
}

Outcome decode_outcome(const Json& json, const Table& table) {
  Outcome outcome = stored::decode<Outcome>(json);
  validate(outcome.spells, table);
  require(table.rows() == 0 || (outcome.spells.events() > 0 && outcome.spells.durations.back() > 0), "events");
  require(outcome.design_effect >= 1 && outcome.usual_horizon > 0, "design effect or horizon");
  validate(outcome.stages, outcome.model);
  validate(outcome.remaining, outcome.stages, table);
  validate(outcome.tested, outcome.stages, table);
  if (const auto& accuracy = outcome.accuracy) {
    require(accuracy->model_briers.size() == accuracy->times.size() &&
                accuracy->common_briers.size() == accuracy->times.size() && !outcome.drivers.empty(),
            "accuracy");
  }
  const auto holds = [&](const std::string& name, ColumnType type) {
    return name.empty() || (table.find(name) && table.find(name)->type() == type);
  };
  require(holds(outcome.value, ColumnType::Number) && holds(outcome.reading.start, ColumnType::DateTime), "column");
  study::check_stored(outcome.study);
  return outcome;
}

}  // namespace assay::survival
