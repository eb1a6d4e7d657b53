#pragma once

#include <QFrame>

#include "core/base/refusal.h"

class QLabel;

namespace assay::ui {

/// A message, with a button for each remedy. Hidden until there is one to show.
class RefusalNotice : public QFrame {
  Q_OBJECT

 public:
  explicit RefusalNotice(QWidget* parent = nullptr);

  void show_refusal(const Refusal& refusal);
  QString message() const;

 Q_SIGNALS:
  void remedy_chosen(const assay::Values& changes);

 private:
  QLabel* message_;
  QLayout* remedies_;
};

}  // namespace assay::ui
