#include "ui/window/score_dialog.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

ScoreDialog::ScoreDialog(const Project& project, const Analysis& analysis, QWidget* parent)
    : QDialog(parent), table_(new QComboBox), contributions_(new QCheckBox(tr("Add each feature's contribution"))) {
  setWindowTitle(tr("Score another table"));
  table_->setObjectName("scored-table");
  table_->setAccessibleName(tr("Table to score"));
  const Names needed = analysis.run->result->inputs();
  std::optional<int> likeliest;
  for (const ProjectTable& table : project.tables) {
    // The model's own rows would be flattered. Its findings export their scores out of sample.
    if (table.id == analysis.table()) continue;
    const auto has_column = [&](const std::string& name) { return table.data.table.find(name) != nullptr; };
    if (!project.stands_on(table.id, analysis.id) && std::ranges::all_of(needed, has_column))
      likeliest = table_->count();
    table_->addItem(qt(table.name), table.id);
  }
  table_->addItem(tr("A file…"), 0);
  table_->setCurrentIndex(likeliest.value_or(table_->count() - 1));
  contributions_->setToolTip(
      tooltip_text(tr("A column for each feature, which says how much it moved that score. It takes longer.")));

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(with_role(new QPushButton(tr("Score")), "primary"), QDialogButtonBox::AcceptRole);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 16, 16, 12);
  layout->setSpacing(10);
  add_widgets(layout, {plain_label(tr("“%1” scores every row. The scores open as a new table, which follows the model "
                                      "and the rows when they change.")
                                       .arg(qt(analysis.name))),
                       with_role(plain_label(tr("Table to score")), "muted"), table_, contributions_, buttons});
  resize(440, heightForWidth(440));
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

ItemId ScoreDialog::table() const { return table_->currentData().toInt(); }

bool ScoreDialog::wants_contributions() const { return contributions_->isChecked(); }

}  // namespace assay::ui
