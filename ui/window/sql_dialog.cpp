#include "ui/window/sql_dialog.h"

#include <QtWidgets>

#include "core/base/output_file.h"
#include "core/project/sql_export/sql_export.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/busy_bar.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

/// The table that the model was trained on, in the database that it came from.
Values settings_like(const Source& source) {
  const std::string dialect = source.path.starts_with("trino:") ? "trino" : "postgresql";
  const auto table = value_of<std::string>(source.decided, "table");
  return {{"table", table.empty() ? "my_table" : table}, {"dialect", dialect}};
}

}  // namespace

SqlDialog::SqlDialog(const Analysis& analysis, QWidget* parent)
    : QDialog(parent),
      analysis_(analysis),
      settings_(settings_like(analysis.run.value().data.source)),
      notes_(plain_label()),
      text_(new QPlainTextEdit),
      copy_(with_role(new QPushButton(tr("Copy the query")), "primary")),
      save_(new QPushButton(tr("Save…"))),
      notice_(new RefusalNotice),
      job_(new Job(this)) {
  setWindowTitle(tr("Export “%1” as SQL").arg(qt(analysis.name)));
  auto* form = new SettingsForm;
  form->setFixedWidth(230);
  form->show_settings(sql_export_schema().fields(), settings_, {});
  notes_->setObjectName("loss");
  text_->setAccessibleName(tr("The query"));
  text_->setReadOnly(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  buttons->addButton(save_, QDialogButtonBox::ActionRole);
  buttons->addButton(copy_, QDialogButtonBox::ActionRole);
  for (QPushButton* button : buttons->findChildren<QPushButton*>()) button->setAutoDefault(false);
  auto* foot = new QHBoxLayout;
  foot->addWidget(new BusyBar(job_, tr("Fitting a compact copy")));
  foot->addWidget(buttons, 1);

  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(16, 16, 16, 12);
  layout->setSpacing(12);
  layout->addWidget(form, 0, 0, 3, 1, Qt::AlignTop);
  layout->addWidget(notice_, 0, 1);
  layout->addWidget(notes_, 1, 1);
  layout->addWidget(text_, 2, 1);
  layout->addLayout(foot, 3, 0, 1, 2);
  layout->setRowStretch(2, 1);
  resize(QSize(980, 580).boundedTo(screen()->availableSize() * 0.9));

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(job_, &Job::failed, notice_, &RefusalNotice::show_refusal);
  connect(save_, &QPushButton::clicked, this, &SqlDialog::save);
  connect(copy_, &QPushButton::clicked, this, [this] {
    QGuiApplication::clipboard()->setText(text_->toPlainText());
    copy_->setText(tr("Copied"));
  });
  connect(form, &SettingsForm::changed, this, [this](const std::string& key, const Value& value) {
    settings_[key] = value;
    write_query();
  });
  write_query();
}

void SqlDialog::write_query() {
  const auto show_query = [this](const ModelQuery& query) {
    notes_->setText(qt_list(query.notes).join(' '));
    text_->setPlainText(qt(query.sql));
    copy_->setText(tr("Copy the query"));
    for (QPushButton* button : {copy_, save_}) button->setEnabled(!query.sql.empty());
  };
  notice_->hide();
  show_query({});
  job_->start(
      [analysis = analysis_, settings = settings_](const Progress& progress) {
        return model_as_sql(analysis.run.value(), analysis.view, sql_export_schema().read(settings), progress);
      },
      show_query);
}

void SqlDialog::save() {
  ask_save_path(this, tr("Save the query"), qt(analysis_.name) + ".sql", {tr("SQL file (*.sql)")},
                [this](const std::filesystem::path& path) {
                  try {
                    replace_file_with(path, text_->toPlainText().toStdString());
                    accept();
                  } catch (const Refusal& refusal) {
                    notice_->show_refusal(refusal);
                  }
                });
}

}  // namespace assay::ui
