#pragma once

#include <QScrollBar>

class QTableView;

namespace assay::ui {

class TableModel;

/// Stands in for a grid's own scroll bar, over all the rows, and keeps the model's page round those in sight.
class PagingScrollBar : public QScrollBar {
  Q_OBJECT

 public:
  PagingScrollBar(QTableView& view, TableModel& model);

  /// After the model's rows or their order have changed.
  void follow_view();

 private:
  void scroll_view_to(int top);
  void turn_page(int start);

  QTableView& view_;
  TableModel& model_;
  bool is_turning_ = false;
};

}  // namespace assay::ui
