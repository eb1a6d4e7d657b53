#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;

namespace assay::ui {

/// A title that a double click turns into a field, once edits are allowed.
class PlotTitle : public QWidget {
  Q_OBJECT

 public:
  explicit PlotTitle(QWidget* parent = nullptr);

  void set_text(const QString& text);
  void allow_edits();
  void edit();

 Q_SIGNALS:
  void edited(const QString& text);

  /// Editing was ended from the keyboard, so the focus needs somewhere to go.
  void closed();

 protected:
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void close_field(bool keep);

  QLabel* label_;
  QLineEdit* field_;
  bool is_editable_ = false;
  bool editing_ = false;
};

}  // namespace assay::ui
