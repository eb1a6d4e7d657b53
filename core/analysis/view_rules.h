#pragma once

#include <string>
#include <utility>

#include "core/analysis/analysis.h"

namespace assay {

/// A Result with view settings that are two ways to say one thing, so that the last one given must win.
class ViewRules {
 public:
  virtual ~ViewRules() = default;

  /// Whether a change of the setting `changed` withdraws the setting `other`.
  virtual bool withdraws(const std::string& changed, const std::string& other) const = 0;
};

/// The view after the user has changed one setting.
inline Values with_view_change(const Result* result, Values view, const std::string& key, Value value) {
  if (const auto* rules = dynamic_cast<const ViewRules*>(result)) {
    std::erase_if(view, [&](const auto& entry) { return rules->withdraws(key, entry.first); });
  }
  view[key] = std::move(value);
  return view;
}

}  // namespace assay
