#pragma once

#include <functional>

#include "ui/common/job.h"
#include "ui/findings/findings_view.h"

namespace assay::ui {

/// Findings about a table that follow their own controls. They are computed only while in sight.
class ExploreView : public FindingsView {
  Q_OBJECT

 public:
  using Explore = std::function<Findings(const Table&, const Values& view, const Progress&)>;

  explicit ExploreView(Explore explore, QWidget* parent = nullptr);

  void show_table(const Table& table);

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void explore();
  void fill_height();

  Explore explore_;
  Job* job_;
  Table explored_;
  Values view_;
  bool is_stale_ = false;
};

}  // namespace assay::ui
