#include "ui/data/expression_completer.h"

#include <QtWidgets>

#include "core/prepare/expressions/hints.h"
#include "ui/common/text.h"

namespace assay::ui {

ExpressionCompleter::ExpressionCompleter(QLineEdit* expression, const QWidget* hint,
                                         std::function<Names()> column_names)
    : QCompleter(expression),
      expression_(expression),
      hint_(hint),
      column_names_(std::move(column_names)),
      offers_(new QStandardItemModel(this)) {
  setModel(offers_);
  setWidget(expression);
  setCompletionMode(UnfilteredPopupCompletion);
  connect(expression, &QLineEdit::textEdited, this, &ExpressionCompleter::offer);
  connect(this, qOverload<const QModelIndex&>(&QCompleter::activated), this, &ExpressionCompleter::take);
}

void ExpressionCompleter::offer() {
  const std::string before = expression_->text().left(expression_->cursorPosition()).toStdString();
  const expressions::Completions found = expressions::completions(before, column_names_());
  typed_length_ = static_cast<int>(qt(found.typed).size());
  offers_->clear();
  for (const expressions::Completion& completion : found.offers) {
    auto* item = new QStandardItem(qt(completion.label));
    item->setData(qt(completion.text));
    offers_->appendRow(item);
  }
  if (found.offers.empty()) return popup()->hide();
  const int bottom = expression_->mapFromGlobal(hint_->mapToGlobal(QPoint(0, hint_->height()))).y();
  complete(QRect(0, 0, expression_->width(), bottom + 2));
  popup()->setCurrentIndex(popup()->model()->index(0, 0));
}

void ExpressionCompleter::take(const QModelIndex& index) {
  const QString text = index.data(Qt::UserRole + 1).toString();
  expression_->setSelection(expression_->cursorPosition() - typed_length_, typed_length_);
  expression_->insert(text);
  popup()->hide();
}

/// The line would pass Enter on to the dialog, and Tab to the next field.
bool ExpressionCompleter::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::KeyPress && watched == popup() && popup()->currentIndex().isValid()) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab) {
      take(popup()->currentIndex());
      return true;
    }
  }
  return QCompleter::eventFilter(watched, event);
}

}  // namespace assay::ui
