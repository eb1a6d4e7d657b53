#pragma once

#include <optional>

#include "core/boosting/follow_ups/comparison.h"
#include "core/boosting/follow_ups/monitor.h"
#include "core/boosting/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::boosting {

struct StoredMonitoring {
  Monitoring monitoring;
  std::optional<Outcome> refreshed;
};

constexpr auto stored_schema(stored::Type<Comparison>) {
  return stored::Record{
      "boosting.comparison",
      stored::Member{"target", &Comparison::target},
      stored::Member{"rows", &Comparison::rows},
      stored::Member{"metric", &Comparison::metric},
      stored::Member{"leaderboard", &Comparison::standings},
      stored::Member{"features", &Comparison::features},
  };
}

constexpr auto stored_schema(stored::Type<PredictionBand>) {
  return stored::Record{
      "boosting.prediction_band",
      stored::Member{"predicted", &PredictionBand::predicted},
      stored::Member{"actual", &PredictionBand::actual},
  };
}

constexpr auto stored_schema(stored::Type<RefreshTest>) {
  return stored::Record{
      "boosting.refresh_test",
      stored::Member{"metric", &RefreshTest::metric},
      stored::Member{"old_error", &RefreshTest::old_error},
      stored::Member{"new_error", &RefreshTest::new_error},
      stored::Member{"gain", &RefreshTest::gain},
      stored::Member{"is_taken", &RefreshTest::is_taken},
  };
}

constexpr auto stored_schema(stored::Type<Monitoring>) {
  return stored::Record{
      "boosting.monitoring",
      stored::Member{"target", &Monitoring::target},
      stored::Member{"rows", &Monitoring::rows},
      stored::Member{"shifts", &Monitoring::shifts},
      stored::Member{"reliance", &Monitoring::reliance},
      stored::Member{"metrics", &Monitoring::metrics},
      stored::Member{"tested_metrics", &Monitoring::tested_metrics},
      stored::Member{"verdict", &Monitoring::verdict},
      stored::Member{"bands", &Monitoring::bands},
      stored::Member{"can_refresh", &Monitoring::can_refresh},
      stored::Member{"refresh", &Monitoring::refresh},
      stored::Member{"decisions", &Monitoring::decisions},
      stored::Member{"notes", &Monitoring::notes},
  };
}

constexpr auto stored_schema(stored::Type<StoredMonitoring>) {
  return stored::Record{
      "boosting.monitoring_result",
      stored::Member{"monitoring", &StoredMonitoring::monitoring},
      stored::Member{"refreshed_model", &StoredMonitoring::refreshed},
  };
}

}  // namespace assay::boosting
