#include "ui/forms/typed_number.h"

#include <QLocale>
#include <QRegularExpression>
#include <cmath>

namespace assay::ui {

QString number_to_type(double number, int digits) {
  return QString::number(number, 'g', digits).replace('.', QLocale().decimalPoint());
}

std::optional<double> typed_number(const QString& text) {
  // No thousands come before the mark in 0,250, whichever it is.
  static const QRegularExpression fraction("^([-+]?0)[.,]");
  const bool is_fraction = text.trimmed().contains(fraction);
  for (const QLocale& locale : {is_fraction ? QLocale::c() : QLocale(), QLocale::c(), QLocale(QLocale::German)}) {
    bool read = false;
    const double number = locale.toDouble(text.trimmed().replace(fraction, "\\1."), &read);
    if (read && std::isfinite(number)) return number;
  }
  return std::nullopt;
}

}  // namespace assay::ui
