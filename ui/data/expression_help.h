#pragma once

#include <QWidget>
#include <functional>

#include "core/base/values.h"

class QLineEdit;

namespace assay::ui {

/// Gives `expression` completion. The widget holds a line of help, menus of columns and functions, and examples.
QWidget* expression_help(QLineEdit* expression, std::function<Names()> column_names);

/// Whether more is plainly to come, so that a refusal is not yet the user's mistake.
bool is_expression_unfinished(const QLineEdit& expression);

}  // namespace assay::ui
