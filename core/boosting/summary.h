#pragma once

#include "core/base/json.h"
#include "core/boosting/outcome.h"
#include "core/boosting/view.h"

namespace assay::boosting {

Json summarise(const Outcome& outcome);

Json leaderboard_json(const std::vector<Standing>& standings);

/// Under "decision", for a tested model of classes.
Json summarise_decision(const Outcome& outcome, const View& view);

}  // namespace assay::boosting
