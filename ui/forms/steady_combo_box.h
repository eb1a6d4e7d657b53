#pragma once

#include <QAbstractItemView>
#include <QComboBox>
#include <QWheelEvent>

namespace assay::ui {

/// A drop-down that no long item widens, and that leaves the wheel to the page, so that scrolling changes no setting.
class SteadyComboBox : public QComboBox {
 public:
  explicit SteadyComboBox(QWidget* parent) : QComboBox(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(14);
    setMaxVisibleItems(18);
  }

  void showPopup() override {
    constexpr int margin = 30;
    constexpr int widest = 520;
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + margin, widest));
    QComboBox::showPopup();
  }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace assay::ui
