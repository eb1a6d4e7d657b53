#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Paths as analytics tools write them: `A > B`, `"A" > "B"`, `["A" × 3, "B"]`, `[A] → [B]`.
namespace assay::attribution {

inline constexpr std::size_t repeat_limit = 10'000;

struct Step {
  std::string_view name;
  std::size_t repeats = 1;

  bool operator==(const Step&) const = default;
};

/// Without the spaces, quotes or square brackets that enclose it.
std::string_view bare_name(std::string_view text);

/// A name with any repeat count. Refuses a count above repeat_limit.
Step parse_step(std::string_view text);

/// The steps that have a name. A quoted name may hold the separator, and an empty separator splits nothing.
std::vector<Step> split_path(std::string_view text, std::string_view separator);

/// The paths without the share of credit that GA4 writes after each step, as in `A × 2 (50%) > B (50%)`. Nothing if
/// they are not of that form, for a channel may be called `Sale (20%)`.
std::optional<std::vector<std::string>> without_shares(std::span<const std::string> paths);

/// The separator that these paths use, or nothing if each seems to be a single name.
std::string guess_separator(std::span<const std::string> paths);

}  // namespace assay::attribution
