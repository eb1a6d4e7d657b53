#pragma once

#include <QMenu>
#include <filesystem>

#include "core/import/import.h"

namespace assay::ui {

/// A database that tables were read from.
struct OpenDatabase {
  std::filesystem::path path;
  Names open_tables;

  bool operator==(const OpenDatabase&) const = default;
};

/// Adds the database that `source` was read from, if it was from one.
void note_database(const Source& source, std::vector<OpenDatabase>& databases);

/// Offers the tables of a database that are not open yet.
class DatabaseMenu : public QMenu {
  Q_OBJECT

 public:
  explicit DatabaseMenu(const OpenDatabase& database, QWidget* parent = nullptr);

  static QString title_for(const OpenDatabase& database);

 Q_SIGNALS:
  /// The import choices that read it.
  void table_chosen(const assay::Values& options);
};

}  // namespace assay::ui
