#pragma once

#include <QObject>
#include <QWidget>

#include "core/base/schema.h"
#include "core/table/table.h"

namespace assay::ui {

/// The control for one Field.
class FieldEditor : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  virtual QWidget* widget() const = 0;

  /// Sends no signal.
  virtual void show_value(const Field& field, const std::vector<Choice>& choices, const Value& value) = 0;

 Q_SIGNALS:
  void edited(const assay::Value& value);
};

/// `parent` owns the editor and its widget.
FieldEditor* make_editor(const Field& field, QWidget* parent);
FieldEditor* make_checklist_editor(QWidget* parent);
FieldEditor* make_amounts_editor(QWidget* parent);

/// What the field can be set to: its own choices, the table's columns, or the values of one of them.
std::vector<Choice> choices_for(const Field& field, const Values& values, const Table& table);

/// With the user's own decimal mark, so that typed_number() reads it back as it was.
QString number_to_type(double number, int digits = 12);

/// A number as typed with either decimal mark, or nothing.
std::optional<double> typed_number(const QString& text);

}  // namespace assay::ui
