#pragma once

#include "core/base/values.h"

namespace assay::server {

/// The data sources that are set up on this computer. It connects to none.
Names odbc_sources();

}  // namespace assay::server
