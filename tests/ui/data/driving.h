#pragma once

#include <QtTest>
#include <QtWidgets>

#include "tests/support/catch.h"

namespace assay::test {

template <class Condition>
bool soon(Condition holds) {
  return QTest::qWaitFor(holds, 20'000);
}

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
