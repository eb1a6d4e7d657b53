#include "ui/window/selection_bar.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/picked_steps.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/findings/row_selection.h"

namespace assay::ui {

SelectionBar::SelectionBar(RowSelection& selection, const Document& document, QWidget* parent)
    : QFrame(parent), selection_(selection), document_(document), count_(with_role(plain_label(), "title")) {
  with_role(this, "selection")->setObjectName("selection");
  auto* line = new QHBoxLayout(this);
  line->setContentsMargins(16, 5, 12, 5);
  line->addWidget(count_, 1);
  connect(add_button(tr("Show"), tr("List these rows in the table.")), &QPushButton::clicked, this, [this] {
    selection_.isolate(true);
    Q_EMIT show_requested(table_);
  });
  const auto add_step_button = [this](const QString& text, const QString& help, Pick pick) {
    connect(add_button(text, help), &QPushButton::clicked, this, [this, text, pick] {
      Q_EMIT step_requested(table_, tr("%1 rows").arg(text),
                            [chosen = selection_.selected(), pick](const Table& table) {
                              return picked_rows_step(table, chosen.rows(), pick, chosen.columns);
                            });
    });
  };
  add_step_button(tr("Keep"), tr("Add a step that keeps only these rows."), Pick::Keep);
  add_step_button(tr("Exclude"), tr("Add a step that leaves these rows out."), Pick::Exclude);
  connect(add_button(tr("Clear"), tr("Select nothing.")), &QPushButton::clicked, &selection, &RowSelection::clear);
  connect(&selection, &RowSelection::changed, this, &SelectionBar::refresh);
  connect(&document, &Document::about_to_be_replaced, &selection, &RowSelection::clear);
  hide();
}

QPushButton* SelectionBar::add_button(const QString& text, const QString& help) {
  auto* button = new QPushButton(text);
  button->setToolTip(tooltip_text(help));
  layout()->addWidget(button);
  return button;
}

void SelectionBar::set_current_table(ItemId table) {
  table_ = table;
  refresh();
}

void SelectionBar::refresh() {
  const ProjectTable* table = document_.project().find_table(table_);
  const bool applies = table && selection_.mask_for(table->data.table);
  setVisible(applies);
  if (!applies) return;
  const auto count = static_cast<double>(selection_.selected().count);
  const std::size_t rows = table->data.table.rows();
  count_->setText(tr("%1 of %2 selected (%3)")
                      .arg(qt(in_words(count)), qt(counted(rows, "row")),
                           qt(in_words(count / static_cast<double>(rows), NumberStyle::Percent))));
}

}  // namespace assay::ui
