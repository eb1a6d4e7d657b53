#pragma once

#include <QWidget>

namespace assay::ui {

/// For as long as `window` lives, work that needs a server asks there first, unless the user has connected to it
/// already.
void ask_before_connecting(QWidget* window);

}  // namespace assay::ui
