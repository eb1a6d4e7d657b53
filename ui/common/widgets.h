#pragma once

#include <QLayout>
#include <QWidget>
#include <initializer_list>

namespace assay::ui {

void add_widgets(QLayout* layout, std::initializer_list<QWidget*> widgets);

/// Hides the widget now and deletes it later, for it may be sending the signal that led here.
void retire(QWidget* widget);

/// Removes everything from a layout, and retires its widgets.
void clear_layout(QLayout* layout);

/// Takes in what is being typed anywhere within `form`, as leaving the field would.
void finish_typing(const QWidget& form);

}  // namespace assay::ui
