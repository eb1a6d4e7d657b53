#include "ui/data/import_dialog.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/expression.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/table_view.h"
#include "ui/data/type_chooser.h"
#include "ui/data/zone_dialog.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {

ImportDialog::ImportDialog(std::filesystem::path path, Values options, QWidget* parent)
    : PreviewDialog(tr("Import"), /*panel_width=*/260, parent),
      path_(std::move(path)),
      options_(std::move(options)),
      query_(new QPlainTextEdit),
      typing_(new QTimer(this)),
      notes_(new QScrollArea) {
  setWindowTitle(tr("Import %1").arg(from_path(path_.filename())));
  add_type_chooser();
  add_query_editor();
  add_notes();
  parts().confirm->setFocus();

  connect(parts().form, &SettingsForm::changed, this, &ImportDialog::take_edit);
  connect(parts().confirm, &QPushButton::clicked, this, &ImportDialog::read_whole);
  connect(parts().job, &Job::failed, this, &ImportDialog::show_problem);
  connect(parts().notice, &RefusalNotice::remedy_chosen, this, [this](const Values& changes) {
    options_ = changed(options_, changes);
    carry_on();
  });
  look_inside();
}

void ImportDialog::add_query_editor() {
  query_->setObjectName("query");
  query_->setAccessibleName(tr("SQL query"));
  query_->setPlaceholderText(tr("Write a SELECT query. The database is only read, never changed."));
  query_->setPlainText(qt(value_of<std::string>(options_, "query")));
  query_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  query_->setTabChangesFocus(true);
  query_->setFixedHeight(110);
  parts().page->insertWidget(0, query_);
  query_->hide();
  typing_->setSingleShot(true);
  typing_->setInterval(600);
  connect(query_, &QPlainTextEdit::textChanged, typing_, qOverload<>(&QTimer::start));
  connect(typing_, &QTimer::timeout, this, &ImportDialog::preview);
  connect(this, &QDialog::finished, typing_, &QTimer::stop);
}

void ImportDialog::add_type_chooser() {
  auto* chooser = new TypeChooser(parts().grid);
  parts().status_line->addWidget(chooser);
  connect(chooser, &TypeChooser::chosen, this, [this](const std::string& column, ColumnType type) {
    options_ = with_column_type(options_, column, type);
    preview();
  });
  connect(chooser, &TypeChooser::zone_requested, this, &ImportDialog::ask_for_zone);
}

void ImportDialog::ask_for_zone(const std::string& column) {
  auto* dialog = new ZoneDialog(column, zone_of_column(options_, column), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog, column] {
    options_ = with_column_zone(options_, column, dialog->choice());
    preview();
  });
  dialog->open();
}

void ImportDialog::add_notes() {
  QLabel* text = with_role(plain_label(), "muted");
  text->setObjectName("notes");
  text->setAlignment(Qt::AlignTop);
  notes_->setAccessibleName(tr("Notes on reading the file"));
  notes_->setWidget(text);
  notes_->setWidgetResizable(true);
  notes_->setFrameShape(QFrame::NoFrame);
  parts().page->addWidget(notes_);
  notes_->hide();
}

void ImportDialog::take_edit(const std::string& key, const Value& value) {
  const bool starts_query =
      outline_ && outline_->takes_queries() && key == "table" && is_empty(value) && query_->document()->isEmpty();
  if (starts_query) {
    const QSignalBlocker quiet(query_);
    query_->setPlainText("SELECT * FROM " + qt(name_in_expression(value_of<std::string>(options_, "table"))));
  }
  options_ = with_form_edit(options_, key, value);
  show_form();
  preview();
}

void ImportDialog::take_query() {
  typing_->stop();
  if (!query_->isHidden()) options_["query"] = query_->toPlainText().toStdString();
}

void ImportDialog::look_inside() {
  parts().job->start(
      [path = path_](const Progress& progress) {
        return SourceOutline{import_fields_for(path), list_tables(path, progress)};
      },
      [this](SourceOutline outline) {
        const bool is_chosen = !value_of<std::string>(options_, "table").empty() || !query_->document()->isEmpty();
        if (!is_chosen && !outline.tables.empty()) options_["table"] = outline.tables.front().name;
        // Only a lone table may be imported unseen.
        importing_ = importing_ && (is_chosen || outline.tables.size() <= 1);
        outline_ = std::move(outline);
        carry_on();
      });
}

void ImportDialog::preview() {
  importing_ = false;
  take_query();
  parts().job->start(
      [path = path_, options = options_](const Progress& progress) { return preview_file(path, options, progress); },
      [this](Preview found) { show_preview(std::move(found)); });
}

/// After an answer or a first look, with whichever was under way.
void ImportDialog::carry_on() {
  show_form();
  if (importing_) return read_whole();
  preview();
}

void ImportDialog::show_form() {
  if (!outline_) return;
  SourceOutline outline = *outline_;
  for (const std::string& name : found_tables_) outline.tables.push_back({name});
  parts().form->show_settings(import_form_fields(outline, options_, source_.decided), import_form_values(options_),
                              source_.table);
  query_->setVisible(outline.takes_queries() && value_of<std::string>(options_, "table").empty());
}

void ImportDialog::show_preview(Preview preview) {
  source_ = std::move(preview.source);
  found_tables_ = std::move(preview.tables);
  const Table& table = source_.table;
  const QString rows = qt(counted(table.rows(), "row"));
  const QString columns = qt(counted(table.columns().size(), "column"));
  parts().status->setText((preview.is_whole ? tr("%1, %2") : tr("%2; showing the first %1")).arg(rows, columns));
  parts().grid->show_table(table);
  parts().notice->hide();
  if (!preview.questions.empty()) show_notice(preview.questions.front());
  show_notes(source_.notes);
  show_form();
}

void ImportDialog::show_notes(const Names& notes) {
  auto* text = static_cast<QLabel*>(notes_->widget());
  text->setText(qt_list(notes).join('\n'));
  notes_->setFixedHeight(std::min(text->heightForWidth(parts().grid->width()) + 2, 6 * fontMetrics().lineSpacing()));
  notes_->setVisible(!notes.empty());
}

void ImportDialog::read_whole() {
  finish_typing(*parts().form);
  importing_ = true;
  if (!outline_) return look_inside();
  take_query();
  parts().notice->hide();
  parts().status->setText(tr("Reading every row…"));
  parts().job->start(
      [path = path_, options = options_](const Progress& progress) { return import_file(path, options, progress); },
      [this](Source whole) {
        source_ = std::move(whole);
        accept();
      });
}

void ImportDialog::show_notice(const Refusal& refusal) {
  const QString message = QString(refusal.what()).replace(from_path(path_), from_path(path_.filename()));
  parts().notice->show_refusal(Refusal(message.toStdString(), refusal.setting(), refusal.remedies()));
}

void ImportDialog::show_problem(const Refusal& refusal) {
  show_notice(refusal);
  parts().status->setText(refusal.remedies().empty() ? QString() : tr("Choose an answer above to go on."));
  if (importing_) return;
  source_ = {};
  parts().grid->show_table({});
  show_notes({});
  show_form();
}

void ImportDialog::show_stopped() {
  importing_ = false;
  parts().status->setText(tr("Stopped."));
}

}  // namespace assay::ui
