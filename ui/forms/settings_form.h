#pragma once

#include <QWidget>
#include <map>
#include <vector>

#include "core/base/refusal.h"
#include "core/base/schema.h"
#include "core/table/table.h"

class QLabel;
class QPushButton;

namespace assay::ui {

class FieldEditor;

/// A form made from a list of Fields. Each editor's object name is its field's key.
class SettingsForm : public QWidget {
  Q_OBJECT

 public:
  enum class Flow {
    Down,    ///< one field under another, with the advanced ones folded away
    Across,  ///< side by side, wrapping
  };

  explicit SettingsForm(Flow flow = Flow::Down, QWidget* parent = nullptr);

  /// Columns and their values are offered from `table`. With the same fields as before, focus and typing are kept.
  void show_settings(const std::vector<Field>& fields, const Values& values, const Table& table = {});
  const Values& values() const { return values_; }

  /// Shows the message under the field that it blames, until the next edit. False if there is no such field.
  bool show_refusal(const Refusal& refusal);
  void clear_refusal();

 Q_SIGNALS:
  /// Only for the user's edits, after values() has taken them in.
  void changed(const std::string& key, const assay::Value& value);

 private:
  struct Line {
    QWidget* box;
    FieldEditor* editor;
    QLabel* error;
  };

  void rebuild();
  QLayout* group_layout(const std::string& heading);
  Line make_line(const Field& field);
  void refresh();
  void edit(std::size_t line, const Value& value);

  Flow flow_;
  std::vector<Field> fields_;
  Values values_;
  Table table_;
  std::vector<Line> lines_;
  QLayout* basic_;
  QLayout* advanced_;
  std::map<std::string, QWidget*> groups_;  ///< of advanced fields, by their heading
  QPushButton* unfold_;
};

}  // namespace assay::ui
