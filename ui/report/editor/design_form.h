#pragma once

#include <QWidget>
#include <functional>

#include "core/analysis/report.h"

class QLineEdit;
class QPlainTextEdit;
class QVBoxLayout;

namespace assay::ui {

/// One tab of a report's page, which edits some of its design.
class DesignForm : public QWidget {
  Q_OBJECT

 public:
  void show_design(const ReportDesign& design);

 Q_SIGNALS:
  /// `label` names the undo step, which goes on for as long as the user `is_typing`.
  void edited(const assay::ReportDesign& design, const QString& label, bool is_typing);

 protected:
  explicit DesignForm(QWidget* parent);

  const ReportDesign& design() const { return design_; }
  virtual void refresh() = 0;

  /// Does nothing if the design stays the same.
  void edit(const QString& label, const std::function<void(ReportDesign&)>& change, bool is_typing = false);

  /// Under a label, which it returns.
  static QWidget* add_field(QVBoxLayout* layout, const QString& label, QWidget* field, int stretch = 0);

  /// Each leaves a field that has that text alone, and sends no signal.
  static void show_text(QLineEdit* field, const std::string& text);
  static void show_text(QPlainTextEdit* field, const std::string& text);

 private:
  ReportDesign design_;
};

}  // namespace assay::ui
