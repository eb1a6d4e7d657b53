#pragma once

#include "ui/report/office/package.h"

namespace assay::ui::office {

// The attributes of the placeholders.
inline constexpr std::string_view cover_title_place = R"(type="ctrTitle")";
inline constexpr std::string_view subtitle_place = R"(type="subTitle" idx="1")";
inline constexpr std::string_view title_place = R"(type="title")";
inline constexpr std::string_view body_place = R"(type="body" idx="1")";
inline constexpr std::string_view footer_place = R"(type="ftr" idx="3")";
inline constexpr std::string_view number_place = R"(type="sldNum" idx="4")";

// As a slide or the master links to them.
inline const std::string cover_layout = "../slideLayouts/slideLayout1.xml";
inline const std::string finding_layout = "../slideLayouts/slideLayout2.xml";

std::string slide_number_field(std::size_t number);

/// Adds the theme, with the report's accent, and the master and its two layouts, with the logo. Links the presentation
/// to them, and returns the master's id.
std::string add_slide_master(Package& package, const Outline& outline, Relationships& presentation);

}  // namespace assay::ui::office
