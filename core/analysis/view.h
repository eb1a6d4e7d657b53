#pragma once

#include "core/base/schema.h"

namespace assay {

/// A view is never refused. A number out of range, as a drag can give, is held within it, and any other value that
/// does not fit its field is dropped.
Values usable_view(const std::vector<Field>& fields, Values view);

}  // namespace assay
