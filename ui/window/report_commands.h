#pragma once

#include <QPointer>
#include <QTimer>

#include "ui/common/job.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;
class ReportPage;

/// Making reports, pinning to them, and keeping the page of the one on show in step with the project.
class ReportCommands : public QObject {
  Q_OBJECT

 public:
  ReportCommands(Document& document, Activities& activities, QWidget* window);

  ReportPage* page() const { return page_; }
  bool is_busy() const { return delay_.isActive() || composing_.is_running() || export_; }

  /// To be called whenever the project or the chosen item changes. Any item but a report leaves the page idle.
  void show_item(ItemId id);

  /// Goes to the report that was last on show, or else to the first, or else to a new one.
  void open();

  /// Of every analysis.
  void add();

  /// Asks which report, if there are several. `part` is a figure's id, or a listing's title.
  void pin(ItemId analysis, const std::string& part);

 Q_SIGNALS:
  void wanted(assay::ItemId report);

 private:
  void pin_to(ItemId report, ItemId analysis, const std::string& part);
  void take_edit(const ReportDesign& design, const QString& label, bool is_typing);
  void compose();
  void export_to(const std::filesystem::path& path);

  Document& document_;
  Activities& activities_;
  QWidget* window_;
  ReportPage* page_;
  ItemId id_ = 0;  ///< of the report that was last on show
  Snapshot shown_;
  QTimer delay_;
  Job composing_;
  QPointer<QObject> export_;
};

}  // namespace assay::ui
