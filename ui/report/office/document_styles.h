#pragma once

#include "ui/report/office/package.h"

namespace assay::ui::office {

inline constexpr std::string_view word_namespace =
    R"(xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main")";

/// The id of the paragraph style for text of this role.
std::string_view word_style(TextRole role);

/// Adds the styles, with the report's accent, the bullets and the settings, and links the document to them.
void add_document_styles(Package& package, const QColor& accent, Relationships& document);

}  // namespace assay::ui::office
