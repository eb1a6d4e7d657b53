#include "ui/data/renamed_columns.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/lost_columns.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

class RenamingDialog : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(RenamingDialog)

 public:
  RenamingDialog(ColumnChanges changes, const std::string& file, QWidget* parent)
      : QDialog(parent),
        changes_(std::move(changes)),
        added_(QStringList(tr("(not there)")) + qt_list(changes_.added)) {
    setWindowTitle(tr("Match the columns"));
    auto* form = new QFormLayout(new QWidget);
    for (const LostColumn& lost : changes_.lost) form->addRow(plain_label(qt(lost.name)), make_chooser(lost));
    auto* scroll = new QScrollArea;
    scroll->setWidget(form->parentWidget());
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plain_label(tr("%1 lacks %2 of the old data. Choose the new name of any that were renamed. A "
                                     "step or an analysis cannot run without a column that it uses.")
                                      .arg(qt(in_quotes(file)), qt(counted(changes_.lost.size(), "column")))));
    layout->addWidget(scroll);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setMinimumWidth(480);
  }

  Renaming old_names() const {
    Renaming renaming;
    for (std::size_t i = 0; i < choosers_.size(); ++i) {
      const auto chosen = static_cast<std::size_t>(choosers_[i]->currentIndex());
      if (chosen > 0) renaming[changes_.added[chosen - 1]] = changes_.lost[i].name;
    }
    return renaming;
  }

 private:
  QComboBox* make_chooser(const LostColumn& lost) {
    auto* chooser = choosers_.emplace_back(new QComboBox);
    chooser->setAccessibleName(tr("New name of %1").arg(qt(lost.name)));
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser->setMinimumContentsLength(20);
    chooser->setModel(&added_);
    const auto likely = std::ranges::find(changes_.added, lost.likely);
    if (likely != changes_.added.end()) {
      chooser->setCurrentIndex(static_cast<int>(likely - changes_.added.begin()) + 1);
    }
    // A new name stands for one old name only.
    connect(chooser, &QComboBox::currentIndexChanged, this, [this, chooser](int chosen) {
      for (QComboBox* other : choosers_) {
        if (other != chooser && other->currentIndex() == chosen) other->setCurrentIndex(0);
      }
    });
    return chooser;
  }

  ColumnChanges changes_;
  QStringListModel added_;
  std::vector<QComboBox*> choosers_;
};

}  // namespace

void ask_about_renamed_columns(const Dataset& dataset, const Source& replacement, QWidget* parent,
                               const std::function<void(const Renaming&)>& answered) {
  ColumnChanges changes = compare_columns(dataset.source.table, replacement.table);
  if (changes.lost.empty()) return answered({});
  auto* dialog = new RenamingDialog(std::move(changes), source_name(replacement), parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, answered] { answered(dialog->old_names()); });
  dialog->open();
}

}  // namespace assay::ui
