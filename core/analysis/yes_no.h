#pragma once

#include <optional>
#include <string_view>

namespace assay {

/// True for yes, Y, TRUE, 1 or ja, false for their opposites, and nothing for other text.
std::optional<bool> yes_or_no(std::string_view text);

inline bool means_yes(std::string_view text) { return yes_or_no(text) == true; }
inline bool means_no(std::string_view text) { return yes_or_no(text) == false; }

}  // namespace assay
