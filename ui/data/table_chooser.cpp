#include "ui/data/table_chooser.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/replay.h"
#include "ui/common/text.h"
#include "ui/data/busy_bar.h"
#include "ui/data/import_dialog.h"
#include "ui/forms/refusal_notice.h"

namespace assay::ui {

TableChooser::TableChooser(OtherTables wanted, Source own, std::vector<Source> chosen,
                           const std::vector<NamedTable>& in_project, QWidget* parent)
    : QWidget(parent),
      wanted_(wanted),
      own_(std::move(own)),
      chosen_(std::move(chosen)),
      names_(plain_label()),
      notice_(new RefusalNotice),
      reading_(new Job(this)) {
  const bool is_one = wanted == OtherTables::One;
  auto* button = new QPushButton(is_one ? tr("Choose the other table") : tr("Add tables"));
  button->setObjectName("other-table");
  button->setAutoDefault(false);
  auto* menu = new QMenu(button);
  menu->addAction(is_one ? tr("From a &file…") : tr("From &files…"), this, &TableChooser::ask_for_files);
  menu->addSeparator();
  for (const NamedTable& other : in_project) {
    const Source source{.decided = {{"table", other.name}}, .table = other.table};
    menu->addAction(button_text(qt(other.name)), this, [this, source] { add({source}); });
  }
  if (!is_one) {
    menu->addSeparator();
    menu->addAction(tr("&Clear the list"), this, [this] {
      chosen_.clear();
      add({});
    });
  }
  button->setMenu(menu);
  setFocusProxy(button);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(button);
  layout->addWidget(names_);
  layout->addWidget(new BusyBar(reading_, tr("Reading")));
  layout->addWidget(notice_);
  connect(reading_, &Job::failed, notice_, &RefusalNotice::show_refusal);
  connect(notice_, &RefusalNotice::remedy_chosen, this,
          [this](const Values& changes) { read_files(pending_, assay::changed(pending_options_, changes)); });
  show_chosen();
}

void TableChooser::ask_for_files() {
  auto* dialog = new QFileDialog(this, tr("Choose data"), QFileInfo(qt(own_.path)).absolutePath());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(wanted_ == OtherTables::One ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
  connect(dialog, &QDialog::accepted, this, [this, dialog] { read_files(dialog->selectedFiles()); });
  dialog->open();
}

void TableChooser::read_files(const QStringList& paths, const Values& options) {
  notice_->hide();
  if (wanted_ == OtherTables::One) {
    auto* dialog = new ImportDialog(to_path(paths.value(0)), options, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { add({dialog->source()}); });
    return dialog->open();
  }
  pending_ = paths;
  pending_options_ = options;
  reading_->start(
      [own = own_, paths, options](const Progress& progress) {
        const auto count = static_cast<double>(paths.size());
        std::vector<Source> sources;
        for (const QString& path : paths) {
          const auto done = static_cast<double>(sources.size());
          sources.push_back(import_like(own, to_path(path), options, progress.part(done / count, (done + 1) / count)));
        }
        return sources;
      },
      [this](std::vector<Source> sources) { add(std::move(sources)); });
}

void TableChooser::add(std::vector<Source> sources) {
  if (wanted_ == OtherTables::One) chosen_.clear();
  std::ranges::move(sources, std::back_inserter(chosen_));
  show_chosen();
  Q_EMIT changed();
}

void TableChooser::show_chosen() {
  QStringList lines;
  for (const Source& source : chosen_) {
    lines.append(tr("%1 (%2)").arg(qt(source_name(source)), qt(counted(source.table.rows(), "row"))));
  }
  names_->setText(lines.join('\n'));
  names_->setVisible(!lines.isEmpty());
}

}  // namespace assay::ui
