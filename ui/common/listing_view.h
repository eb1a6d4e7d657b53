#pragma once

#include <QFrame>

#include "core/analysis/findings.h"
#include "core/table/table.h"

class QLabel;
class QSortFilterProxyModel;
class QTableView;
class QToolButton;

namespace assay::ui {

class ListingModel;

/// A Listing on a card. It sorts, copies to a spreadsheet and exports.
class ListingView : public QFrame {
  Q_OBJECT

 public:
  explicit ListingView(QWidget* parent = nullptr);

  void show_listing(const Listing& listing);

  void offer_pin();

  /// The selected rows, or all of them, as tab-separated text.
  void copy() const;

 Q_SIGNALS:
  /// A row was clicked. Clicking the highlighted one sends an empty text.
  void view_changed(const std::string& key, const assay::Value& value);
  void pin_requested(const std::string& title);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  Table rows_in_order(bool only_selected) const;
  void pick(const QModelIndex& index);
  void export_rows();
  void fit_table();

  /// Gives the height of those in sight.
  int fit_rows(bool wraps);

  ListingModel* model_;
  QSortFilterProxyModel* sorted_;
  QLabel* title_;
  QLabel* how_to_read_;
  QToolButton* help_;
  QToolButton* pin_;
  QTableView* table_;
};

}  // namespace assay::ui
