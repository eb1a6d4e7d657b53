#include "ui/data/table_chooser.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/replay.h"
#include "ui/common/text.h"
#include "ui/data/busy_bar.h"
#include "ui/data/database_menu.h"
#include "ui/data/import_dialog.h"
#include "ui/forms/refusal_notice.h"

namespace assay::ui {

TableChooser::TableChooser(OtherTables wanted, Source own, std::vector<OtherTable> chosen,
                           const std::vector<OtherTable>& in_project, QWidget* parent)
    : QWidget(parent),
      wanted_(wanted),
      own_(std::move(own)),
      chosen_(std::move(chosen)),
      names_(plain_label()),
      notice_(new RefusalNotice),
      reading_(new Job(this)) {
  auto* button = new QPushButton(wanted == OtherTables::One ? tr("Choose the other table") : tr("Add tables"));
  button->setObjectName("other-table");
  button->setAutoDefault(false);
  button->setMenu(make_menu(in_project));
  setFocusProxy(button);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(button);
  layout->addWidget(names_);
  layout->addWidget(new BusyBar(reading_, tr("Reading")));
  layout->addWidget(notice_);
  connect(reading_, &Job::failed, notice_, &RefusalNotice::show_refusal);
  connect(notice_, &RefusalNotice::remedy_chosen, this,
          [this](const Values& changes) { read(pending_, assay::changed(pending_options_, changes)); });
  show_chosen();
}

QMenu* TableChooser::make_menu(const std::vector<OtherTable>& in_project) {
  const bool is_one = wanted_ == OtherTables::One;
  auto* menu = new QMenu(this);
  std::vector<OpenDatabase> databases;
  note_database(own_, databases);
  for (const OtherTable& other : in_project) {
    menu->addAction(button_text(qt(other.name)), this, [this, other] { add({other}); });
    note_database(other.source, databases);
  }
  menu->addSeparator();
  for (const OpenDatabase& database : databases) {
    auto* more = new DatabaseMenu(database, menu);
    menu->addMenu(more);
    connect(more, &DatabaseMenu::table_chosen, this,
            [this, path = database.path](const Values& options) { read({path}, options); });
  }
  menu->addAction(is_one ? tr("From a &file…") : tr("From &files…"), this, &TableChooser::ask_for_files);
  if (!is_one) {
    menu->addSeparator();
    menu->addAction(tr("&Clear the list"), this, [this] {
      chosen_.clear();
      add({});
    });
  }
  return menu;
}

void TableChooser::ask_for_files() {
  auto* dialog = new QFileDialog(this, tr("Choose data"), QFileInfo(qt(own_.path)).absolutePath());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(wanted_ == OtherTables::One ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
  connect(dialog, &QDialog::accepted, this, [this, dialog] { read_files(dialog->selectedFiles()); });
  dialog->open();
}

void TableChooser::read_files(const QStringList& paths) {
  if (wanted_ == OtherTables::One) {
    auto* dialog = new ImportDialog(to_path(paths.value(0)), {}, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { add({other_table(dialog->source())}); });
    return dialog->open();
  }
  std::vector<std::filesystem::path> files;
  std::ranges::transform(paths, std::back_inserter(files), to_path);
  read(files, {});
}

void TableChooser::read(const std::vector<std::filesystem::path>& paths, const Values& options) {
  notice_->hide();
  pending_ = paths;
  pending_options_ = options;
  const auto work = [own = own_, is_appended = wanted_ == OtherTables::Several, paths,
                     options](const Progress& progress) {
    const auto count = static_cast<double>(paths.size());
    std::vector<OtherTable> tables;
    for (const std::filesystem::path& path : paths) {
      const auto done = static_cast<double>(tables.size());
      const Progress part = progress.part(done / count, (done + 1) / count);
      tables.push_back(
          other_table(is_appended ? import_like(own, path, options, part) : import_file(path, options, part)));
    }
    return tables;
  };
  reading_->start(work, [this](std::vector<OtherTable> tables) { add(std::move(tables)); });
}

void TableChooser::add(std::vector<OtherTable> tables) {
  notice_->hide();
  if (wanted_ == OtherTables::One) chosen_.clear();
  std::ranges::move(tables, std::back_inserter(chosen_));
  show_chosen();
  Q_EMIT changed();
}

void TableChooser::show_chosen() {
  QStringList lines;
  for (const OtherTable& other : chosen_) {
    lines.append(tr("%1 (%2)").arg(qt(other.name), qt(counted(other.source.table.rows(), "row"))));
  }
  names_->setText(lines.join('\n'));
  names_->setVisible(!lines.isEmpty());
}

}  // namespace assay::ui
