#pragma once

#include <QLabel>
#include <QString>
#include <QStringList>
#include <filesystem>
#include <string_view>

#include "core/base/values.h"

/// Qt reads markup or mnemonics in many places. The user's text goes through these to stay text.
namespace assay::ui {

inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }
QStringList qt_list(const Names& names);

inline std::filesystem::path to_path(const QString& path) { return path.toStdString(); }

/// For showing only: a name that is not UTF-8 comes out with replacement characters.
inline QString from_path(const std::filesystem::path& path) { return qt(path.native()); }

/// A wrapping, selectable label that never reads its text as markup.
QLabel* plain_label(const QString& text = {}, QWidget* parent = nullptr);

/// For setToolTip, which reads markup. The tip wraps.
QString tooltip_text(const QString& text);

/// For buttons, tabs and menus, which read & as a mnemonic.
QString button_text(QString text);

}  // namespace assay::ui
