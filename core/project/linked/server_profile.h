#pragma once

#include "core/explore/profile.h"
#include "core/prepare/dataset.h"

namespace assay::linked {

struct DataProfile : TableProfile {
  Names notes;
};

/// Of all the rows, worked out by the server where only a sample is held. Where the user asked for the sample, or a
/// step ran on it, it is the sample's, and a note says so.
DataProfile profile_data(const Dataset& data, const Progress& progress = {});

}  // namespace assay::linked
