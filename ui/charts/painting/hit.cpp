#include "ui/charts/painting/hit.h"

#include <QStringList>

namespace assay::ui {

QString Hit::text() const {
  QStringList lines{title};
  for (const Reading& reading : readings) {
    const bool paired = !reading.name.isEmpty() && !reading.value.isEmpty();
    lines.append(reading.name + (paired ? ": " : "") + reading.value);
  }
  lines.removeAll(QString());
  return lines.join('\n');
}

}  // namespace assay::ui
