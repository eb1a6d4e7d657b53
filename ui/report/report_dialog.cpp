#include "ui/report/report_dialog.h"

#include <QtWidgets>

#include "core/base/output_file.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/job.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/report/composition.h"
#include "ui/report/contents_tree.h"
#include "ui/report/page_preview.h"

namespace assay::ui {

struct ReportDialog::Export {
  QString path;
  std::shared_ptr<const Report> report;
  std::unique_ptr<Composition> composition;
  std::size_t step = 0;
};

ReportDialog::ReportDialog(Report report, QWidget* parent)
    : QDialog(parent),
      report_(std::move(report)),
      title_(new QLineEdit(qt(report_.title))),
      notes_(new QPlainTextEdit),
      contents_(new ContentsTree(report_)),
      preview_(new PagePreview),
      status_(plain_label()),
      progress_(new QProgressBar),
      close_(new QPushButton(tr("Close"))),
      writing_(new Job(this)) {
  setWindowTitle(tr("Report"));
  auto* columns = new QHBoxLayout;
  columns->setSpacing(14);
  columns->addWidget(make_choices());
  columns->addWidget(preview_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(columns, 1);
  layout->addLayout(make_buttons());
  resize(QSize(1120, 860).boundedTo(screen()->availableSize() * 0.9));

  preview_delay_.setSingleShot(true);
  preview_delay_.setInterval(300);
  const auto refresh_soon = [this] { preview_delay_.start(); };
  connect(title_, &QLineEdit::textChanged, this, refresh_soon);
  connect(notes_, &QPlainTextEdit::textChanged, this, refresh_soon);
  connect(contents_, &QTreeWidget::itemChanged, this, refresh_soon);
  connect(&preview_delay_, &QTimer::timeout, this, [this] { preview_->show_report(chosen_report()); });
  connect(&export_turns_, &QTimer::timeout, this, &ReportDialog::continue_export);
  connect(writing_, &Job::running_changed, close_, &QWidget::setDisabled);
  connect(writing_, &Job::failed, this, [this](const Refusal& refusal) { end_export(refusal.what(), "error"); });
  preview_->show_report(chosen_report());
}

ReportDialog::~ReportDialog() = default;

QWidget* ReportDialog::make_choices() {
  notes_->setPlainText(qt(report_.comment));
  notes_->setPlaceholderText(tr("What your reader should know, or do next"));
  notes_->setTabChangesFocus(true);
  title_->setCursorPosition(0);
  contents_->setToolTip(tooltip_text(tr("An analysis that is ticked always keeps its answer and its caveats.")));
  auto* choices = new QWidget;
  choices->setFixedWidth(280);
  auto* layout = new QVBoxLayout(choices);
  layout->setContentsMargins({});
  const auto add = [&](const QString& text, QWidget* field, int stretch) {
    auto* label = with_role(new QLabel(text), "title");
    label->setBuddy(field);
    field->setAccessibleName(QString(text).remove('&'));
    layout->addWidget(label);
    layout->addWidget(field, stretch);
  };
  add(tr("&Title"), title_, 0);
  add(tr("Your &notes"), notes_, 1);
  add(tr("What to &include"), contents_, 2);
  idle_only_.push_back(choices);
  return choices;
}

QLayout* ReportDialog::make_buttons() {
  auto* layout = new QHBoxLayout;
  layout->addWidget(status_, 1);
  layout->addWidget(progress_);
  progress_->setAccessibleName(tr("Progress of the export"));
  progress_->setFixedWidth(200);
  progress_->hide();
  const auto add_export = [&](const QString& text, const QString& filter) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, filter] {
      const QString name = title_->text().simplified().left(60).replace('.', ' ');
      ask_save_path(this, tr("Export report"), name.isEmpty() ? tr("Report") : name, {filter},
                    [this](const auto& path) { export_to(from_path(path)); });
    });
    layout->addWidget(button);
    idle_only_.push_back(button);
    return button;
  };
  add_export(tr("Export as &HTML…"), tr("Web page (*.html)"));
  with_role(add_export(tr("Export as &PDF…"), tr("PDF document (*.pdf)")), "primary");
  close_->setAutoDefault(false);
  connect(close_, &QPushButton::clicked, this, &ReportDialog::reject);
  layout->addWidget(close_);
  return layout;
}

std::string ReportDialog::title() const { return title_->text().trimmed().toStdString(); }
std::string ReportDialog::notes() const { return notes_->toPlainText().toStdString(); }

std::shared_ptr<const Report> ReportDialog::chosen_report() const {
  return std::make_shared<const Report>(Report{title(), notes(), contents_->chosen_from(report_)});
}

void ReportDialog::export_to(const QString& path) {
  export_ = std::make_unique<Export>(Export{path, chosen_report()});
  for (QWidget* widget : idle_only_) widget->setEnabled(false);
  close_->setText(tr("Cancel"));
  status_->clear();
  progress_->reset();
  progress_->show();
  export_turns_.start();
}

void ReportDialog::continue_export() {
  const QString path = export_->path;
  try {
    if (!export_->composition) export_->composition = Composition::of(*export_->report, to_path(path));
    const std::size_t steps = export_->composition->steps();
    if (export_->step < steps) {
      export_->composition->take_step(export_->step++);
      return progress_->setValue(static_cast<int>(100 * export_->step / steps));
    }
    write_file(path, export_->composition->finish());
  } catch (const Refusal& refusal) {
    end_export(refusal.what(), "error");
  }
}

void ReportDialog::write_file(const QString& path, const QByteArray& content) {
  export_turns_.stop();
  const auto write = [path, content](const Progress& /*progress*/) {
    replace_file_with(to_path(path), content.toStdString());
    return path;
  };
  writing_->start(write, [this](const QString& written) {
    end_export(tr("Saved as %1").arg(QDir::toNativeSeparators(written)), "muted");
    Q_EMIT exported(written);
  });
}

void ReportDialog::end_export(const QString& message, const char* role) {
  export_turns_.stop();
  export_.reset();
  for (QWidget* widget : idle_only_) widget->setEnabled(true);
  close_->setText(tr("Close"));
  progress_->hide();
  with_role(status_, role)->setText(message);
  style()->polish(status_);
}

void ReportDialog::reject() {
  if (writing_->is_running()) return;
  if (export_) return end_export(tr("Cancelled. Nothing was written."), "muted");
  QDialog::reject();
}

}  // namespace assay::ui
