#pragma once

#include <QWidget>
#include <filesystem>

#include "ui/report/editor/parts_form.h"

class QComboBox;

namespace assay::ui {

class PagePreview;

/// A report's design beside its pages.
class ReportPage : public QWidget {
  Q_OBJECT

 public:
  explicit ReportPage(QWidget* parent = nullptr);

  void show_design(const ReportDesign& design, std::vector<OfferedAnalysis> analyses);

  /// Null while the first one is being composed.
  void show_report(const std::shared_ptr<const Report>& report);

 Q_SIGNALS:
  void edited(const assay::ReportDesign& design, const QString& label, bool is_typing);
  void export_requested(const std::filesystem::path& path);
  void copy_requested();

 private:
  QLayout* make_bar();

  ReportDesign design_;
  QString file_name_;
  std::vector<DesignForm*> forms_;
  PartsForm* parts_;
  QComboBox* detail_;
  QLabel* size_;
  PagePreview* preview_;
};

}  // namespace assay::ui
