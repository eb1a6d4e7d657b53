#pragma once

#include "core/table/table.h"

/// Seeded, so the same every time. samples.cpp states the truth of each.
namespace assay {

Table simulate_sensors();
Table simulate_churn();
Table simulate_campaign();
Table simulate_touches();
Table simulate_members();
Table simulate_sales();

}  // namespace assay
