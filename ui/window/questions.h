#pragma once

#include <QMessageBox>
#include <functional>
#include <vector>

namespace assay::ui {

struct Answer {
  QString label;
  QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
  std::function<void()> act;
};

/// Returns at once. The first answer is the default, and the text is never read as markup.
void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers);

}  // namespace assay::ui
