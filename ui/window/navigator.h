#pragma once

#include <QListWidget>

#include "ui/data/database_menu.h"
#include "ui/window/document.h"

namespace assay::ui {

class Runner;

/// The list of the project's tables and analyses, one of which is on show.
class Navigator : public QListWidget {
  Q_OBJECT

 public:
  Navigator(Document& document, const Runner& runner, QWidget* parent = nullptr);

  /// Zero when the project is empty.
  ItemId current() const { return current_; }
  void select(ItemId id);

  void rename_current();
  void duplicate_current();
  void move_current(int places);
  void delete_current();

 Q_SIGNALS:
  void selected(assay::ItemId id);
  void table_requested(const std::filesystem::path& database, const assay::Values& options);

 private:
  struct Line {
    ItemId id = 0;  ///< zero for a heading or a hint
    QString text;
    QString icon;
    QString state;
    QString tip;
    std::optional<OpenDatabase> database;  ///< whose other tables a click offers

    bool operator==(const Line&) const = default;
  };

  std::vector<Line> lines() const;
  QString status_of(ItemId id, Staleness staleness) const;
  void refresh();
  void offer_tables(const QListWidgetItem* item);
  void take_name(const QListWidgetItem* item);

  Document& document_;
  const Runner& runner_;
  std::vector<Line> shown_;
  ItemId current_ = 0;
};

}  // namespace assay::ui
