#pragma once

#include <QStringList>
#include <string_view>

#include "core/base/wording.h"

namespace assay::ui {

/// The user's text on one line, without control characters, and no longer than a plot could show.
QString one_line(std::string_view text);
QStringList one_line_each(const Names& names);

QString number_text(double number, NumberStyle style);

/// For choosing a plot's height, before there is a painter to measure with.
inline double rough_width(std::size_t characters) { return 6.5 * static_cast<double>(characters); }

}  // namespace assay::ui
