#pragma once

#include "core/selection/models/context.h"
#include "core/selection/models/search.h"

/// Each method puts features in order of entry, pins first. How many of them to keep is decided afterwards.
namespace assay::selection {

/// Visits the hierarchy's subgroups in the order of their most promising members.
Search search_hierarchy(Context& context, const Rules& rules);

/// From the top down, dropping a useless representative with its whole subgroup.
Search search_as_published(Context& context, const Rules& rules);

/// Minimum redundancy, maximum relevance, as a quotient.
Search search_mrmr(Context& context, const Rules& rules);

/// The group lasso, in which a feature's terms enter together. Pins are not penalised, and features
/// that are known to matter are favoured by the EYE penalty.
Search search_lasso(Context& context, const Rules& rules);

Search search_stepwise(Context& context, const Rules& rules);

/// The features that beat shuffled copies in random forests more often than chance allows.
Search search_boruta(Context& context, const Rules& rules);

}  // namespace assay::selection
