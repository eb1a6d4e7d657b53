#include "ui/forms/typed_number.h"

#include <QLocale>
#include <QRegularExpression>
#include <cmath>

namespace assay::ui {
namespace {

/// Qt's own rule for thousands marks lets 1234.567 pass as a whole number in some locales, such as Spanish.
std::optional<double> number_in(QLocale locale, QString text) {
  const QString separator = locale.groupSeparator();
  const QString mark = separator.trimmed().isEmpty() ? R"(\s)" : QRegularExpression::escape(separator);
  constexpr auto any_script = QRegularExpression::UseUnicodePropertiesOption;
  // Indian numbers have groups of two: 12,34,567.
  const QRegularExpression grouped(QString(R"(^\D?\d{1,3}(%1\d{2,3})*%1\d{3}(?!\d|%1))").arg(mark), any_script);
  const QString whole = grouped.match(text).captured();
  text.replace(0, whole.size(), QString(whole).remove(QRegularExpression("(?<=\\d)" + mark, any_script)));
  locale.setNumberOptions(QLocale::RejectGroupSeparator);
  bool read = false;
  const double number = locale.toDouble(text, &read);
  return read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

QString number_to_type(double number, int digits) {
  return QString::number(number, 'g', digits).replace('.', QLocale().decimalPoint());
}

std::optional<double> typed_number(const QString& text) {
  // No thousands come before the mark in 0,250, whichever it is.
  static const QRegularExpression fraction("^([-+]?0)[.,]");
  const bool is_fraction = text.trimmed().contains(fraction);
  for (const QLocale& locale : {is_fraction ? QLocale::c() : QLocale(), QLocale::c(), QLocale(QLocale::German)}) {
    if (const auto number = number_in(locale, text.trimmed().replace(fraction, "\\1."))) return number;
  }
  return std::nullopt;
}

}  // namespace assay::ui
