#pragma once

#include <memory>

#include "ui/report/editor/design_form.h"

class QLabel;
class QListWidget;
class QMenu;
class QPushButton;

namespace assay::ui {

/// An analysis of the project, as a report may take it in.
struct OfferedAnalysis {
  int id = 0;
  std::string name;
  bool has_run = false;
};

/// The report's outline, to add to and reorder, over the title, headline and text of the chosen part.
class PartsForm : public DesignForm {
  Q_OBJECT

 public:
  explicit PartsForm(QWidget* parent = nullptr);

  void offer(std::vector<OfferedAnalysis> analyses) { analyses_ = std::move(analyses); }

  /// What the parts say by themselves. It may be of a design from a moment ago.
  void show_report(std::shared_ptr<const Report> report);

 Q_SIGNALS:
  void part_chosen(std::size_t part);

 private:
  QLayout* make_buttons();
  QWidget* make_editor();
  void fill_additions(QMenu* menu);
  void refresh() override;
  void show_part();
  void show_sections(const ReportPart& part, const Chapter* chapter);
  const ReportPart* current_part() const;
  const Chapter* chapter_for(const ReportPart& part) const;
  QString line_for(const ReportPart& part) const;

  void add_part(const ReportPart& part);
  void move_part(int from, int to);
  void edit_part(const QString& label, const std::function<void(ReportPart&)>& change, bool is_typing = false);
  void take_headline();
  std::string typed_headline(const Chapter* chapter) const;

  std::vector<OfferedAnalysis> analyses_;
  std::shared_ptr<const Report> report_;
  QListWidget* list_;
  QPushButton* up_;
  QPushButton* down_;
  QPushButton* remove_;
  QWidget* editor_ = nullptr;
  QLineEdit* title_;
  QWidget* headline_label_ = nullptr;
  QPlainTextEdit* headline_;
  QWidget* flag_;
  QPlainTextEdit* text_;
  QPushButton* sections_;
};

}  // namespace assay::ui
