#pragma once

#include <QWidget>
#include <map>

#include "core/analysis/action.h"
#include "core/explore/building.h"

class QButtonGroup;
class QFormLayout;
class QHBoxLayout;
class QLineEdit;

namespace assay::ui {

class ColumnList;
class DropZone;
class SettingsForm;

/// The settings of a chart or a pivot: the table's columns, the zones to put them on, the type and the options.
class Builder : public QWidget {
  Q_OBJECT

 public:
  explicit Builder(QWidget* parent = nullptr);

  /// `kind` is one that explore::has_builder().
  void show_settings(const std::string& kind, const Values& settings, const Table& table);

 Q_SIGNALS:
  /// Once for each edit by the user, to lay over the settings.
  void changed(const assay::Values& changes);

  /// An ActionKind::AddStep, for the table.
  void step_requested(const assay::Action& action);

 private:
  void rebuild();
  void move_column(const explore::Move& move);
  void show_menu(const std::string& column, const std::string& zone, const QPoint& on_screen);
  void order_values(const Column& column);

  std::string kind_;
  Values settings_;
  Table table_;
  explore::BuilderOffer offer_;
  QLineEdit* search_;
  ColumnList* columns_;
  QFormLayout* zone_lines_;
  std::map<std::string, DropZone*> zones_;
  QHBoxLayout* type_line_;
  QButtonGroup* types_;
  SettingsForm* options_;
};

}  // namespace assay::ui
