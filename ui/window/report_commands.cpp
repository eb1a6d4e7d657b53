#include "ui/window/report_commands.h"

#include <QtWidgets>

#include "core/project/reporting.h"
#include "ui/common/text.h"
#include "ui/report/editor/report_page.h"
#include "ui/report/report_export.h"
#include "ui/window/activities.h"

namespace assay::ui {
namespace {

constexpr auto author_setting = "report-author";

/// A further report has the look of the one before it, and a first one the author of the last that was edited.
ItemId add_report_to(Project& project, ReportDesign design) {
  if (project.reports.empty()) {
    design.author = QSettings().value(author_setting).toString().toStdString();
  } else {
    const ReportDesign& last = project.reports.back().design;
    design = {.author = last.author, .logo = last.logo, .accent = last.accent, .parts = std::move(design.parts)};
  }
  return project.add_report(ReportCommands::tr("Report").toStdString(), std::move(design));
}

}  // namespace

ReportCommands::ReportCommands(Document& document, Activities& activities, QWidget* window)
    : QObject(window), document_(document), activities_(activities), window_(window), page_(new ReportPage) {
  delay_.setSingleShot(true);
  connect(&delay_, &QTimer::timeout, this, &ReportCommands::compose);
  connect(page_, &ReportPage::edited, this, &ReportCommands::take_edit);
  connect(page_, &ReportPage::export_requested, this, &ReportCommands::export_to);
  connect(&composing_, &Job::failed, this, [this](const Refusal& refusal) { show_failure(window_, refusal); });
  connect(&document, &Document::about_to_be_replaced, this, [this] { id_ = 0; });
}

void ReportCommands::show_item(ItemId id) {
  constexpr int pause_in_typing = 300;
  const Project& project = document_.project();
  const ReportItem* report = project.find_report(id);
  const bool is_another = !shown_ || id != id_;
  if (!is_another && shown_ == document_.snapshot()) return;
  composing_.cancel();
  delay_.stop();
  shown_ = report ? document_.snapshot() : nullptr;
  if (!report) return;
  id_ = id;
  if (is_another) page_->show_report(nullptr);
  std::vector<OfferedAnalysis> analyses;
  for (const Analysis& analysis : project.analyses)
    analyses.push_back({analysis.id, analysis.name, analysis.run.has_value()});
  page_->show_design(report->design, std::move(analyses));
  delay_.start(is_another ? 0 : pause_in_typing);
}

void ReportCommands::compose() {
  composing_.start(
      [project = shown_, id = id_](const Progress& progress) {
        return std::make_shared<const Report>(compose_report(*project, project->find_report(id)->design, progress));
      },
      [this](const std::shared_ptr<const Report>& report) { page_->show_report(report); });
}

void ReportCommands::take_edit(const ReportDesign& design, const QString& label, bool is_typing) {
  const ReportItem* report = document_.project().find_report(id_);
  if (!report) return;
  if (design.author != report->design.author) QSettings().setValue(author_setting, qt(design.author));
  document_.edit(
      label, [&](Project& project) { project.find_report(id_)->design = design; },
      is_typing ? Document::Gesture::Continuing : Document::Gesture::Finished, id_);
}

void ReportCommands::open() {
  const Project& project = document_.project();
  if (project.reports.empty()) return add();
  Q_EMIT wanted(project.find_report(id_) ? id_ : project.reports.front().id);
}

void ReportCommands::add() {
  ItemId added = 0;
  document_.edit(tr("New report"), [&](Project& project) { added = add_report_to(project, default_design(project)); });
  Q_EMIT wanted(added);
}

void ReportCommands::pin(ItemId analysis, const std::string& part) {
  const std::vector<ReportItem>& reports = document_.project().reports;
  if (reports.size() <= 1) return pin_to(reports.empty() ? 0 : reports.front().id, analysis, part);
  auto* menu = new QMenu(window_);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const ReportItem& report : reports) {
    menu->addAction(button_text(tr("Pin to “%1”").arg(qt(report.name))), this,
                    [this, id = report.id, analysis, part] { pin_to(id, analysis, part); });
  }
  menu->popup(QCursor::pos());
}

void ReportCommands::pin_to(ItemId report, ItemId analysis, const std::string& part) {
  const Project& project = document_.project();
  const Analysis* source = project.find_analysis(analysis);
  if (!source) return;
  const ReportItem* item = project.find_report(report);
  ReportDesign design = item ? item->design : default_design(project);
  if (!assay::pin(design, *source, part)) {
    Q_EMIT activities_.announced(tr("“%1” has that already").arg(qt(item->name)));
    return;
  }
  document_.edit(tr("Pin to the report"), [&](Project& edited) {
    if (item) {
      edited.find_report(report)->design = design;
    } else {
      report = add_report_to(edited, design);
    }
  });
  Q_EMIT activities_.announced(tr("Pinned to “%1”").arg(qt(document_.project().name_of(report))));
}

void ReportCommands::export_to(const std::filesystem::path& path) {
  if (!shown_) return;
  const auto save = [this, path](const Saving& saving) {
    const auto write = [saving, path](const Progress& progress) {
      saving(path, progress);
      return from_path(path);
    };
    activities_.add(tr("Writing the report")).start(write, [this](const QString& written) {
      Q_EMIT activities_.announced(tr("Exported %1").arg(written));
    });
  };
  const auto prepare = [project = shown_, id = id_, path](const Progress& progress) {
    report_format(path);
    return compose_report(*project, project->find_report(id)->design, progress);
  };
  activities_.add(tr("Preparing the report")).start(prepare, [this, path, save](Report report) {
    auto* drawing = new ReportExport(std::move(report), path, window_);
    export_ = drawing;
    connect(drawing, &ReportExport::drawn, this, save);
  });
}

}  // namespace assay::ui
