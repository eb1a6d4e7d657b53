#pragma once

#include <QtTest>
#include <QtWidgets>

#include "tests/support/catch.h"

namespace assay::test {

/// Runs the event loop until the condition holds, and fails the test if it never does.
template <class Condition>
void wait_until(Condition condition) {
  constexpr int patience_milliseconds = 15'000;
  REQUIRE(QTest::qWaitFor(condition, patience_milliseconds));
}

/// Waits for a visible widget of this type, and of this name if one is given.
template <class Widget>
Widget& on_show(const QWidget& parent, const QString& name = {}) {
  Widget* found = nullptr;
  CAPTURE(Widget::staticMetaObject.className(), name.toStdString());
  wait_until([&] {
    for (Widget* each : parent.findChildren<Widget*>(name)) found = each->isVisible() ? each : found;
    return found != nullptr;
  });
  return *found;
}

/// Waits for a visible, enabled button with this text, and clicks it.
inline void click(const QWidget& parent, const QString& text) {
  QAbstractButton* found = nullptr;
  CAPTURE(text.toStdString());
  wait_until([&] {
    for (QAbstractButton* each : parent.findChildren<QAbstractButton*>()) {
      if (each->isVisible() && each->isEnabled() && each->text().remove('&') == text) found = each;
    }
    return found != nullptr;
  });
  QTest::mouseClick(found, Qt::LeftButton);
}

inline void trigger(const QWidget& parent, const QString& text) {
  const QList<QAction*> actions = parent.findChildren<QAction*>();
  const auto found = std::ranges::find(actions, text, [](const QAction* action) { return action->text().remove('&'); });
  CAPTURE(text.toStdString());
  REQUIRE(found != actions.end());
  REQUIRE((*found)->isEnabled());
  (*found)->trigger();
}

inline void type_into(QLineEdit& line, const QString& text) {
  line.selectAll();
  QTest::keyClicks(&line, text);
  QTest::keyClick(&line, Qt::Key_Return);
}

inline void answer_file_dialog(const QWidget& parent, const std::filesystem::path& path) {
  QDialog& dialog = on_show<QFileDialog>(parent);
  on_show<QLineEdit>(dialog, "fileNameEdit").setText(QString::fromStdString(path.string()));
  dialog.accept();
}

}  // namespace assay::test
