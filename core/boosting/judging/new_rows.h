#pragma once

#include <optional>

#include "core/boosting/outcome.h"
#include "core/evaluate/measurable.h"

/// Rows of another table whose outcome is known.
namespace assay::boosting {

/// The target, and any columns of lists, weights and units.
Names outcome_columns_of(const Outcome& outcome);

/// The rows that have an outcome, and what is known of them before they are predicted.
struct KnownRows {
  Rows rows;
  evaluate::Predictions truth;
};

/// Reads the target in any spelling of the model's classes. Weights and units count where `table` has their columns.
KnownRows known_rows(const Outcome& outcome, const Table& table);

/// From `known` with its predictions filled in. `tested` are the metrics of the model's own test, if it had one.
evaluate::NewQuality quality_on(const Outcome& outcome, const evaluate::Predictions& known,
                                const evaluate::Metrics& tested);

}  // namespace assay::boosting
