#pragma once

#include <functional>
#include <string>

class QMenu;

namespace assay::ui {

/// A submenu for each topic, with an action for each kind of step, whose object name is the kind's key.
void fill_with_steps(QMenu* menu, const std::function<void(const std::string& kind)>& chosen);

}  // namespace assay::ui
