#pragma once

#include <QString>
#include <QWidget>

namespace assay::ui {

/// Shows a page of docs/, which is built into the program. `page` is its file's name, with or without the extension.
void open_manual(QWidget* parent, const QString& page);

/// Makes F1 open this page while the dialog is in front.
void give_manual_page(QWidget* dialog, const QString& page);

}  // namespace assay::ui
