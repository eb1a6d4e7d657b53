#include "core/selection/input/rules.h"

#include <algorithm>
#include <utility>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::selection {
namespace {

std::size_t automatic_limit(std::size_t rows) {
  constexpr std::size_t rows_per_feature = 4;
  constexpr std::size_t highest_limit = 30;
  return std::clamp<std::size_t>(rows / rows_per_feature, 1, highest_limit);
}

void check_wanted(const std::string& key, const Names& wanted, const Names& left_out, const Names& features) {
  for (const std::string& name : wanted) {
    if (contains(left_out, name)) refuse_setting(key, "{} is both asked for and left out.", in_quotes(name));
    if (!contains(features, name)) {
      refuse_setting(key, "{} cannot be kept: it is the target, never varies or groups the rows.", in_quotes(name));
    }
  }
}

void check_swaps(const Settings& settings, const Names& features) {
  const auto refuse_swaps = [](const std::string& message) {
    throw Refusal(message, "swap-out", {{"Undo the swaps", {{"swap-out", Names{}}, {"swap-in", Names{}}}}});
  };
  if (places_of(settings.swap_out, features).size() != places_of(settings.swap_in, features).size())
    refuse_swaps("A swap needs one column to go out for each that comes in.");
  if (!settings.swap_in.empty() && settings.method == Method::Components && !settings.target.empty())
    refuse_swaps("Principal components blend all the columns, so none can be swapped.");
  for (const std::string& name : settings.swap_out) {
    if (contains(settings.pin, name) || contains(settings.swap_in, name))
      refuse_swaps(fmt::format("{} is both asked for and swapped out.", in_quotes(name)));
  }
}

}  // namespace

Features Rules::allowed(std::size_t count) const {
  Features features = all_features(count);
  std::erase_if(features, [&](Feature feature) { return contains(bars, feature); });
  return features;
}

void check_choices(const Settings& settings, const Names& features) {
  const Names left_out = left_out_by_user(settings);
  check_wanted("pin", settings.pin, left_out, features);
  check_wanted("known", settings.known, left_out, features);
  check_wanted("swap-in", settings.swap_in, left_out, features);
  check_swaps(settings, features);
  const std::size_t pins = places_of(settings.pin, features).size();
  if (pins > 0 && settings.method == Method::Components && !settings.target.empty()) {
    throw Refusal("Principal components blend all the columns, so none can be kept by itself.", "pin",
                  {{"Let the search decide", {{"pin", Names{}}}}});
  }
  if (settings.max_features && std::cmp_greater(pins, *settings.max_features)) {
    throw Refusal(
        fmt::format("{} must be kept, but at most {} may be.", counted(pins, "column"), *settings.max_features),
        "max-features", {{fmt::format("Keep up to {}", pins), {{"max-features", static_cast<double>(pins)}}}});
  }
  if (places_of(left_out, features).size() == features.size()) refuse_setting("ignore", "Every column is left out.");
}

Rules make_rules(const Settings& settings, const Names& features, std::size_t rows) {
  Rules rules{.pins = places_of(settings.pin, features),
              .bars = places_of(left_out_by_user(settings), features),
              .known = places_of(settings.known, features),
              .swapped_out = places_of(settings.swap_out, features),
              .swapped_in = places_of(settings.swap_in, features),
              .criterion = settings.criterion};
  rules.swapped_in = leading(rules.swapped_in, rules.swapped_out.size());
  const std::size_t automatic = settings.target.empty() ? features.size() : automatic_limit(rows);
  const std::size_t asked = settings.max_features ? static_cast<std::size_t>(*settings.max_features) : automatic;
  rules.limit = std::clamp(asked, rules.pins.size(), features.size());
  return rules;
}

}  // namespace assay::selection
