#include "ui/findings/row_selection.h"

#include <QWidget>

namespace assay::ui {

SelectedRows SelectedRows::of(Table table, RowMask mask) {
  const auto count = static_cast<std::size_t>(std::ranges::count(mask, 1));
  if (count == 0) return {};
  return {std::move(table), std::make_shared<const RowMask>(std::move(mask)), count};
}

Rows SelectedRows::rows() const {
  Rows all;
  all.reserve(count);
  for (Row row = 0; all.size() < count; ++row) {
    if ((*mask)[row] != 0) all.push_back(row);
  }
  return all;
}

RowSelection* RowSelection::of(const QWidget& widget) {
  for (const QWidget* holder = &widget; holder; holder = holder->parentWidget()) {
    if (auto* found = holder->findChild<RowSelection*>({}, Qt::FindDirectChildrenOnly)) return found;
  }
  return nullptr;
}

std::shared_ptr<const RowMask> RowSelection::mask_for(const Table& table) const {
  if (!selected_.mask || table.rows() != selected_.table.rows()) return nullptr;
  // Tables that share a column's cells have the same rows in the same order.
  const auto is_shared = [this](const Column& column) {
    const Column* namesake = selected_.table.find(column.name());
    return namesake && *namesake == column;
  };
  return std::ranges::any_of(table.columns(), is_shared) ? selected_.mask : nullptr;
}

void RowSelection::select(SelectedRows rows) {
  if (!rows.mask && !selected_.mask) return;
  selected_ = std::move(rows);
  is_isolated_ = is_isolated_ && selected_.mask;
  Q_EMIT changed();
}

void RowSelection::isolate(bool is_isolated) {
  if (std::exchange(is_isolated_, is_isolated) != is_isolated) Q_EMIT changed();
}

}  // namespace assay::ui
