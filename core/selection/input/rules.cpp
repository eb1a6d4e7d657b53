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

}  // namespace

Features Rules::allowed(std::size_t count) const {
  Features features = all_features(count);
  std::erase_if(features, [&](Feature feature) { return contains(bars, feature); });
  return features;
}

void check_pins_and_bars(const Settings& settings, const Names& features) {
  for (const std::string& name : settings.pin) {
    if (contains(settings.bar, name)) refuse_setting("pin", "{} is both pinned and barred.", in_quotes(name));
    if (!contains(features, name)) {
      refuse_setting("pin", "{} cannot be pinned: it is the target, is ignored or groups the folds.", in_quotes(name));
    }
  }
  const std::size_t pins = places_of(settings.pin, features).size();
  if (pins > 0 && settings.method == Method::Components && !settings.target.empty()) {
    throw Refusal("Principal components blend all the features, so none can be pinned.", "pin",
                  {{"Unpin all", {{"pin", Names{}}}}});
  }
  if (settings.max_features && std::cmp_greater(pins, *settings.max_features)) {
    throw Refusal(
        fmt::format("{} are pinned, but at most {} may be kept.", counted(pins, "feature"), *settings.max_features),
        "max-features", {{fmt::format("Keep up to {}", pins), {{"max-features", static_cast<double>(pins)}}}});
  }
  if (places_of(settings.bar, features).size() == features.size()) refuse_setting("bar", "Every feature is barred.");
}

Rules make_rules(const Settings& settings, const Names& features, std::size_t rows) {
  Rules rules{.pins = places_of(settings.pin, features),
              .bars = places_of(settings.bar, features),
              .criterion = settings.criterion};
  const std::size_t automatic = settings.target.empty() ? features.size() : automatic_limit(rows);
  const std::size_t asked = settings.max_features ? static_cast<std::size_t>(*settings.max_features) : automatic;
  rules.limit = std::clamp(asked, rules.pins.size(), features.size());
  return rules;
}

}  // namespace assay::selection
