#include "ui/forms/typed_number.h"

#include <QLocale>
#include <QScopeGuard>

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a typed number keeps its size in every locale") {
  const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
  for (const QLocale& locale :
       QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory)) {
    QLocale::setDefault(locale);
    CAPTURE(locale.name().toStdString());
    for (const char* typed : {"1234.567", "1234,567"}) REQUIRE(ui::typed_number(typed).value_or(0) == 1234.567);
    for (const char* typed : {"12.5", "12,5"}) REQUIRE(ui::typed_number(typed).value_or(0) == 12.5);
    const QString grouped = QStringList{"-7", "654", "321"}.join(locale.groupSeparator()) + locale.decimalPoint() + "5";
    REQUIRE(ui::typed_number(grouped).value_or(0) == -7654321.5);
    REQUIRE(ui::typed_number(ui::number_to_type(1.234)).value_or(0) == 1.234);
  }
}

}  // namespace assay::test
