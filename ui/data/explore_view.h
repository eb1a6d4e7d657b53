#pragma once

#include <functional>
#include <map>

#include "ui/common/job.h"
#include "ui/findings/findings_view.h"

namespace assay::ui {

/// Findings about a table that follow their own controls. They are computed only while in sight.
class ExploreView : public FindingsView {
  Q_OBJECT

 public:
  using Explore = std::function<Findings(const Table&, const Values& view, const Progress&)>;
  using Places = std::function<RowPlaces(const std::string& figure_id, const Table&, const Values& view)>;

  explicit ExploreView(Explore explore, Places places = {}, QWidget* parent = nullptr);

  /// Each `owner` has controls of its own, which are as it left them.
  void show_table(const Table& table, int owner = 0);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void show_working();
  void explore();

  Explore explore_;
  Places places_;
  Job* job_;
  Table explored_;
  int owner_ = 0;
  std::map<int, Values> views_;
  bool is_stale_ = false;
};

}  // namespace assay::ui
