#pragma once

#include <exception>

#include "core/project/linked/linked_run.h"

namespace assay::linked {

/// Thrown where the server could not give the same credit.
struct NeedsRows : std::exception {
  explicit NeedsRows(std::string why) : reason(std::move(why)) {}

  std::string reason;  ///< follows "because"
};

/// The server cuts a touch log into journeys and counts them by path. Only the rows of users with a possible duplicate
/// or a refund come here, to be cleaned as any log is.
Computed attribute_on_server(const RunRequest& request);

}  // namespace assay::linked
