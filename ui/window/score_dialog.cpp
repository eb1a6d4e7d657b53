#include "ui/window/score_dialog.h"

#include <QtWidgets>

#include "core/project/monitoring.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

ScoreDialog::ScoreDialog(const Project& project, const Analysis& analysis, QWidget* parent)
    : QDialog(parent),
      analysis_(analysis.id),
      table_(new QComboBox),
      as_list_(new QCheckBox(tr("Rank the rows, and give three reasons for each"))),
      contributions_(new QCheckBox(tr("Add each feature's contribution"))) {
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
  as_list_->setObjectName("as-list");
  as_list_->setChecked(true);
  as_list_->setToolTip(tooltip_text(tr("Puts the highest scores first, and says in words what moved each the most.")));
  contributions_->setToolTip(
      tooltip_text(tr("A column for each feature, which says how much it moved that score. It takes longer.")));

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(with_role(new QPushButton(tr("Score")), "primary"), QDialogButtonBox::AcceptRole);
  if (can_monitor(analysis)) {
    QPushButton* check = buttons->addButton(tr("Check the model on it"), QDialogButtonBox::ActionRole);
    check->setAutoDefault(false);
    check->setToolTip(
        tooltip_text(tr("Plots which inputs have shifted. If the table has the outcome, also measures "
                        "the model's quality, and offers to refresh it.")));
    connect(check, &QPushButton::clicked, this, [this] {
      checks_model_ = true;
      accept();
    });
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 16, 16, 12);
  layout->setSpacing(10);
  add_widgets(layout,
              {plain_label(tr("“%1” scores every row. The scores open as a new table, which follows the model "
                              "and the rows when they change.")
                               .arg(qt(analysis.name))),
               with_role(plain_label(tr("Table to score")), "muted"), table_, as_list_, contributions_, buttons});
  resize(440, heightForWidth(440));
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

Recipe ScoreDialog::recipe() const {
  const ItemId table = table_->currentData().toInt();
  if (checks_model_) return monitored_rows(analysis_, table);
  return {.kind = TableKind::Scores,
          .inputs = {{analysis_role, analysis_}, {table_role, table}},
          .settings = {{"contributions", contributions_->isChecked()},
                       {"reasons", as_list_->isChecked()},
                       {"ranked", as_list_->isChecked()}}};
}

}  // namespace assay::ui
