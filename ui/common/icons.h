#pragma once

#include <QIcon>
#include <QToolButton>

namespace assay::ui {

/// resources/icons/NAME.svg, drawn at any size in the colour of the theme's text.
QIcon icon(const QString& name);

/// A button with an icon alone, whose `label` is its tooltip and accessible name.
QToolButton* icon_button(const QString& name, const QString& label, QWidget* parent = nullptr);

}  // namespace assay::ui
