#pragma once

#include <QObject>
#include <QWidget>

#include "core/base/schema.h"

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

}  // namespace assay::ui
