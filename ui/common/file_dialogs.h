#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <vector>

/// Dialogs that return at once and call back, so that the event loop never nests.
namespace assay::ui {

using PathChosen = std::function<void(const std::filesystem::path&)>;

/// `filters` read like "CSV file (*.csv)". Both dialogs start in the folder last used.
void ask_open_path(QWidget* parent, const QString& title, const QStringList& filters, PathChosen chosen);

/// Adds the chosen filter's extension if the name has none, and turns down any of the window's inputs.
void ask_save_path(QWidget* parent, const QString& title, const QString& suggested_name, const QStringList& filters,
                   PathChosen chosen);

/// What a table can be saved as.
QStringList table_filters();

/// The files that no output saved from `window`, or from any widget or dialog of it, may overwrite.
void protect_inputs(QWidget* window, const std::vector<std::filesystem::path>& inputs);

}  // namespace assay::ui
