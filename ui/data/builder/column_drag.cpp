#include "ui/data/builder/column_drag.h"

#include <QMimeData>

namespace assay::ui {
namespace {

constexpr const char* dragged_column_format = "application/x-assay-column";
constexpr const char* dragged_zone_format = "application/x-assay-zone";

}  // namespace

QMimeData* column_drag(const std::string& column, const std::string& from_zone) {
  auto* dragged = new QMimeData;
  dragged->setData(dragged_column_format, QByteArray::fromStdString(column));
  dragged->setData(dragged_zone_format, QByteArray::fromStdString(from_zone));
  return dragged;
}

std::optional<explore::Move> move_on_drop(const QMimeData& dragged, const std::string& zone) {
  if (!dragged.hasFormat(dragged_column_format)) return std::nullopt;
  return explore::Move{dragged.data(dragged_column_format).toStdString(),
                       dragged.data(dragged_zone_format).toStdString(), zone};
}

}  // namespace assay::ui
