#pragma once

#include "core/selection/models/context.h"
#include "core/selection/models/search.h"

/// What the user knows, laid over the path that a method found.
namespace assay::selection {

/// Each feature that is known to matter takes the place of its closest stand-in on the path. The stand-in moves to the
/// end if it still adds something of its own. A loose stand-in that does clearly better keeps its place.
void prefer_known(Context& context, const Rules& rules, Search& search);

/// Each feature that is swapped in takes the place of the swapped-out one that it is most like, or where the path lacks
/// that, of a close stand-in. No other place changes.
void make_swaps(Context& context, const Rules& rules, Search& search);

}  // namespace assay::selection
