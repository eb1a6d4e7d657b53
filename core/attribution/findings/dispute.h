#pragma once

#include "core/attribution/findings/view_model.h"

namespace assay::attribution {

/// The models that give a channel its smallest and its largest share.
struct Dispute {
  Model least_by = Model::Last;
  Model most_by = Model::Last;
  double least = blank;
  double most = blank;
};

Dispute dispute_over(const ViewModel& view_model, std::size_t channel);

}  // namespace assay::attribution
