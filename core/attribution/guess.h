#pragma once

#include "core/table/table.h"

namespace assay::attribution {

/// `given`, with the shape and the roles that it leaves open filled in from the columns' names and contents.
Values guess_roles(const Table& table, const Values& given);

/// `given` if it names a shape or a role. Otherwise the guess, as the window would make it, with a note that says so.
Values with_roles(const Table& table, const Values& given, Names& notes);

}  // namespace assay::attribution
