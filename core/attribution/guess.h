#pragma once

#include "core/table/table.h"

namespace assay::attribution {

/// `given`, with the shape and the roles that it leaves open filled in from the columns' names and contents.
Values guess_roles(const Table& table, const Values& given);

}  // namespace assay::attribution
