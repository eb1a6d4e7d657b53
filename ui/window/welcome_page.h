#pragma once

#include <QScrollArea>
#include <span>

#include "core/samples/samples.h"

namespace assay::ui {

/// What an empty window shows: ways to bring data in, recent files and the samples.
class WelcomePage : public QScrollArea {
  Q_OBJECT

 public:
  explicit WelcomePage(QWidget* parent = nullptr);

 Q_SIGNALS:
  void open_requested();
  void connection_requested();
  void file_chosen(const QString& path);
  void samples_chosen(std::span<const assay::Sample> chosen);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_heading();
  QLayout* make_samples();

  QLayout* recent_;
};

}  // namespace assay::ui
