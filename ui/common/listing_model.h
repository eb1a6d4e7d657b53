#pragma once

#include <QAbstractTableModel>

#include "core/analysis/findings.h"

namespace assay::ui {

class ListingModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// The cell's number or text, to sort by.
  static constexpr int sort_role = Qt::UserRole;

  void set_listing(Listing listing);
  const Listing& listing() const { return listing_; }
  bool is_total_row(int row) const {
    return static_cast<std::size_t>(row) + listing_.total_rows >= listing_.rows.size();
  }

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QVariant alignment(int column) const;
  QVariant background(std::size_t row, std::size_t column) const;

  Listing listing_;
  std::vector<bool> numeric_;
};

}  // namespace assay::ui
