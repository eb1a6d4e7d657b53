#pragma once

#include "tests/support/widgets.h"

namespace assay::test {

template <class Widget>
Widget* child(const QObject& parent, const QString& name = {}) {
  auto* found = parent.findChild<Widget*>(name);
  REQUIRE(found != nullptr);
  return found;
}

inline void choose(QComboBox* box, const QString& start) {
  box->setCurrentIndex(box->findText(start, Qt::MatchStartsWith));
  REQUIRE(box->currentIndex() >= 0);
  Q_EMIT box->activated(box->currentIndex());
}

}  // namespace assay::test
