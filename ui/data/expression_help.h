#pragma once

#include <QWidget>
#include <functional>

#include "core/base/values.h"

class QLineEdit;

namespace assay::ui {

/// A menu that puts a column's name into `expression`, and a reminder of what else can go there.
QWidget* expression_help(QLineEdit* expression, std::function<Names()> column_names);

}  // namespace assay::ui
