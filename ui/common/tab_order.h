#pragma once

#include <QObject>

namespace assay::ui {

/// An event filter for the application that makes Tab follow the layouts. Qt's own order is that in which widgets were
/// made, and forms and findings are made as they are needed.
class TabOrderKeeper : public QObject {
 public:
  using QObject::QObject;

  bool eventFilter(QObject* watched, QEvent* event) override;
};

}  // namespace assay::ui
