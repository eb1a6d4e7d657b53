#include "ui/window/appearance.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>

#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr auto dark_setting = "dark";

}  // namespace

void apply_saved_theme() {
  const bool desktop_is_dark = QApplication::palette().window().color().lightnessF() < 0.5F;
  apply_theme(QSettings().value(dark_setting, desktop_is_dark).toBool() ? dark_theme() : light_theme());
}

void choose_theme(bool dark) {
  QSettings().setValue(dark_setting, dark);
  apply_saved_theme();
}

}  // namespace assay::ui
