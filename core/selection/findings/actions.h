#pragma once

#include "core/selection/findings/view_model.h"

/// The buttons of a selection's findings.
namespace assay::selection {

Action predict_action(const ViewModel& view_model);
Action uplift_action(const ViewModel& view_model);
Action export_action();

/// The picked feature gives way to its closest stand-in if it is kept, and otherwise takes the place of the kept one
/// that it is most like.
std::optional<Action> swap_action(const ViewModel& view_model);

/// What the user can say of the picked feature, or take back.
std::vector<Action> column_actions(const ViewModel& view_model);

Action clear_choices_action(const ViewModel& view_model);

}  // namespace assay::selection
