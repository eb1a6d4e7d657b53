#pragma once

#include <QMessageBox>
#include <functional>
#include <vector>

#include "core/base/refusal.h"

/// Message boxes that return at once, and never read their text as markup.
namespace assay::ui {

struct Answer {
  QString label;
  QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
  std::function<void()> act;
};

/// The first answer is the default.
void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers);
void inform(QWidget* parent, const QString& text);

using Retry = std::function<void(const Values& changes)>;

/// With `retry`, each remedy is a button.
void show_failure(QWidget* parent, const Refusal& refusal, const Retry& retry = {});

}  // namespace assay::ui
