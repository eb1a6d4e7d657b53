#include "ui/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>

namespace assay::ui {
namespace {

const Theme* applied_theme = nullptr;

QColor blend(const QColor& from, const QColor& to, float share) {
  return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                          std::lerp(from.blueF(), to.blueF(), share));
}

QColor border_of(const Theme& theme) { return blend(theme.line, theme.muted, 0.3F); }

QPalette palette_of(const Theme& theme) {
  QPalette palette(theme.surface, theme.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, blend(theme.muted, theme.surface, 0.3F));
  }
  palette.setColor(QPalette::Base, theme.surface);
  palette.setColor(QPalette::AlternateBase, blend(theme.surface, theme.window, 0.6F));
  palette.setColor(QPalette::ToolTipBase, theme.surface);
  palette.setColor(QPalette::Highlight, theme.selection);
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  palette.setColor(QPalette::Link, theme.accent);
  return palette;
}

QString style_sheet_of(const Theme& theme) {
  QFile file(":/styles/window.qss");
  QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  const std::initializer_list<std::pair<const char*, QColor>> colours = {
      {"@window", theme.window},  {"@surface", theme.surface}, {"@text", theme.text},
      {"@muted", theme.muted},    {"@line", theme.line},       {"@border", border_of(theme)},
      {"@accent", theme.accent},  {"@danger", theme.danger},   {"@selection", theme.selection},
      {"@warning", theme.warning}};
  for (const auto& [name, colour] : colours) sheet.replace(name, colour.name());
  return sheet;
}

}  // namespace

QColor Theme::tint(float shade) const {
  const QColor ink = shade < 0 ? colour(loss_ink) : accent;
  const float share = 0.45F * std::min(std::abs(shade), 1.0F);
  return QColor::fromRgbF(std::lerp(surface.redF(), ink.redF(), share),
                          std::lerp(surface.greenF(), ink.greenF(), share),
                          std::lerp(surface.blueF(), ink.blueF(), share));
}

QColor Theme::colour(Ink ink) const {
  if (ink == gain_ink) return series[0];
  if (ink == loss_ink) return series[3];
  if (ink < 0) return neutral;
  const auto place = static_cast<std::size_t>(ink);
  const QColor& hue = series[place % series.size()];
  const std::array shades = {hue, blend(hue, surface, 0.45F), blend(hue, text, 0.45F)};
  return shades[place / series.size() % shades.size()];
}

// The series follow Okabe and Ito's palette, then Paul Tol's muted one.
const Theme& light_theme() {
  static const Theme theme = {
      .window = QColor(0xf3f5f8),
      .surface = QColor(0xffffff),
      .text = QColor(0x1c2430),
      .muted = QColor(0x5d6877),
      .line = QColor(0xe0e4ea),
      .accent = QColor(0x1765b5),
      .selection = QColor(0xdceafa),
      .warning = QColor(0xfff3d6),
      .danger = QColor(0xb3261e),
      .neutral = QColor(0x97a0ac),
      .series = {QColor(0x0072b2), QColor(0xe69f00), QColor(0x009e73), QColor(0xd55e00), QColor(0xcc79a7),
                 QColor(0x56b4e9), QColor(0x332288), QColor(0x999933), QColor(0x882255), QColor(0x7fcbbd)}};
  return theme;
}

const Theme& dark_theme() {
  static const Theme theme = {
      .window = QColor(0x15191f),
      .surface = QColor(0x1f252e),
      .text = QColor(0xe5e9ef),
      .muted = QColor(0x9ba6b4),
      .line = QColor(0x343c48),
      .accent = QColor(0x6db1f5),
      .selection = QColor(0x28415f),
      .warning = QColor(0x43381c),
      .danger = QColor(0xff9087),
      .neutral = QColor(0x7c8694),
      .series = {QColor(0x3d9be0), QColor(0xf0b030), QColor(0x22b88c), QColor(0xee7733), QColor(0xd98db8),
                 QColor(0x99d6f7), QColor(0x9488e8), QColor(0xbbbb55), QColor(0xc2558b), QColor(0x8fdccd)}};
  return theme;
}

const Theme& current_theme() { return applied_theme ? *applied_theme : light_theme(); }

void apply_theme(const Theme& theme) {
  if (!applied_theme) {
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    QApplication::setFont(font);
  }
  applied_theme = &theme;
  QApplication::setPalette(palette_of(theme));
  qApp->setStyleSheet(style_sheet_of(theme));
}

}  // namespace assay::ui
