#pragma once

#include "core/attribution/findings/sections.h"

namespace assay::attribution {

Figure plan_figure(const ViewModel& view_model, const Budget& budget);
Figure return_figure(const ViewModel& view_model, const Budget& budget);

/// The response curve of the channel that the view tries, with a handle on its spend.
Figure response_figure(const ViewModel& view_model, const Budget& budget);

}  // namespace assay::attribution
