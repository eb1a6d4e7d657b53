#pragma once

#include <QString>
#include <optional>

namespace assay::ui {

/// With the user's own decimal mark, so that typed_number() reads it back as it was.
QString number_to_type(double number, int digits = 12);

/// A number as typed with either decimal mark, or nothing.
std::optional<double> typed_number(const QString& text);

}  // namespace assay::ui
