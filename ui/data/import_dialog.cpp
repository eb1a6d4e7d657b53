#include "ui/data/import_dialog.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/expression.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/import_form.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

constexpr std::array column_types{ColumnType::Number, ColumnType::Category, ColumnType::DateTime};

}  // namespace

ImportDialog::ImportDialog(std::filesystem::path path, Values options, QWidget* parent)
    : PreviewDialog(tr("Import"), 260, parent),
      path_(std::move(path)),
      options_(std::move(options)),
      query_(new QPlainTextEdit),
      typing_(new QTimer(this)),
      type_label_(with_role(plain_label(), "muted")),
      type_(new QComboBox),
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
    show_form();
    importing_ ? read_whole() : preview();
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
  type_->setObjectName("type");
  type_->setAccessibleName(tr("Type of the current column"));
  type_->setToolTip(tooltip_text(tr("Click a column in the preview to change its type.")));
  type_->setMinimumWidth(110);
  type_->setEnabled(false);
  for (const ColumnType type : column_types) type_->addItem(TableModel::type_label(type));
  type_label_->setWordWrap(false);
  auto* line = new QHBoxLayout;
  const int place = parts().page->indexOf(parts().status);
  parts().page->removeWidget(parts().status);
  line->addWidget(parts().status, 1);
  line->addWidget(type_label_);
  line->addWidget(type_);
  parts().page->insertLayout(place, line);

  connect(type_, &QComboBox::activated, this, [this](int index) { set_type(static_cast<ColumnType>(index)); });
  connect(parts().grid->horizontalHeader(), &QHeaderView::sectionClicked, this, &ImportDialog::show_type_menu);
  connect(parts().grid, &TableView::current_column_changed, this, [this] {
    const Column* column = parts().grid->current_column();
    type_->setEnabled(column != nullptr);
    type_->setCurrentIndex(column ? static_cast<int>(column->type()) : -1);
    const QString name = column ? fontMetrics().elidedText(qt(column->name()), Qt::ElideRight, 180) : QString();
    type_label_->setText(column ? tr("Read “%1” as").arg(name) : QString());
  });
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

void ImportDialog::show_type_menu(int column) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const ColumnType type : column_types) {
    QAction* action =
        menu->addAction(tr("Read as %1").arg(TableModel::type_label(type)), this, [this, type] { set_type(type); });
    action->setCheckable(true);
    action->setChecked(static_cast<int>(type) == type_->currentIndex());
  }
  const QHeaderView* header = parts().grid->horizontalHeader();
  menu->popup(header->mapToGlobal(QPoint(header->sectionViewportPosition(column), header->height())));
}

void ImportDialog::set_type(ColumnType type) {
  const Column* column = parts().grid->current_column();
  if (!column) return;
  options_ = with_column_type(options_, column->name(), type);
  preview();
}

void ImportDialog::take_edit(const std::string& key, const Value& value) {
  if (const auto table = value_of<std::string>(options_, "table"); key == "table" && query_->document()->isEmpty()) {
    const QSignalBlocker quiet(query_);
    if (is_empty(value)) query_->setPlainText("SELECT * FROM " + qt(name_in_expression(table)));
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
      [path = path_](const Progress& /*progress*/) {
        const SourceKind kind = source_kind(path);
        return Contents{kind, kind == SourceKind::Database ? database_tables(path) : std::vector<DatabaseTable>()};
      },
      [this](Contents contents) {
        const bool is_chosen = !value_of<std::string>(options_, "table").empty() || !query_->document()->isEmpty();
        if (!is_chosen && !contents.tables.empty()) options_["table"] = contents.tables.front().name;
        // Only a lone table may be imported unseen.
        importing_ = importing_ && (is_chosen || contents.tables.size() <= 1);
        contents_ = std::move(contents);
        show_form();
        importing_ ? read_whole() : preview();
      });
}

void ImportDialog::preview() {
  importing_ = false;
  take_query();
  parts().job->start(
      [path = path_, options = options_](const Progress& progress) { return preview_file(path, options, progress); },
      [this](Preview found) { show_preview(std::move(found)); });
}

void ImportDialog::show_form() {
  if (!contents_) return;
  parts().form->show_settings(import_form_fields(contents_->kind, contents_->tables, options_, source_.decided),
                              import_form_values(options_), source_.table);
  query_->setVisible(contents_->kind == SourceKind::Database && value_of<std::string>(options_, "table").empty());
}

void ImportDialog::show_preview(Preview preview) {
  source_ = std::move(preview.source);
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
  parts().form->finish_typing();
  importing_ = true;
  if (!contents_) return look_inside();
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
