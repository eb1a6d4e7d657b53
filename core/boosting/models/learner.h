#pragma once

#include "core/boosting/models/training.h"
#include "core/study/cross_fit.h"

namespace assay::boosting {

/// Fits a model for each variant. Where features were selected on this table, it selects again from its own rows.
/// `problem` must outlive it.
study::Learner<learn::Model> learner_of(const Problem& problem, std::vector<Variant> variants);

/// As many fits at a time as memory allows.
study::Schedule schedule_for(const Problem& problem, std::string stage);

}  // namespace assay::boosting
