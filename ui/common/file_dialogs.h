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
void ask_folder(QWidget* parent, const QString& title, PathChosen chosen);

/// Adds the chosen filter's extension if the name has none, and turns down any of the window's inputs.
void ask_save_path(QWidget* parent, const QString& title, const QString& suggested_name, const QStringList& filters,
                   PathChosen chosen);

/// What a table can be read from, and what it can be saved as.
inline const QString data_patterns =
    "*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.sqlite *.sqlite3 *.db *.gz *.zip *.zst *.xz *.bz2 *.tar *.tgz";
QStringList table_filters();

/// The files that no output saved from `window`, or from any widget or dialog of it, may overwrite.
void protect_inputs(QWidget* window, const std::vector<std::filesystem::path>& inputs);

}  // namespace assay::ui
