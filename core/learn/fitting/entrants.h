#pragma once

#include "core/learn/fitting/lockstep.h"

namespace assay::learn {

/// The learners that a plan asks for, made ready. None if there are no inputs.
std::vector<Entrant> make_entrants(const Training& training, const Target& target, const Plan& plan);

}  // namespace assay::learn
