#pragma once

#include <optional>
#include <string>

#include "core/base/schema.h"

namespace assay::boosting {

enum class Aim { Lower, Higher };

/// Whatever is unset, or no longer fits the result, takes a default that suits the result.
struct View {
  std::string chosen_class;
  std::optional<double> cost;
  std::optional<double> gain;
  double success_rate = 1;
  std::optional<int> capacity;
  std::optional<double> threshold;
  std::optional<double> top_percent;

  std::string errors_by;
  std::string feature;
  std::string row;  ///< its number from 1, as a click gives it
  std::string id;

  std::string start;  ///< the id of the row that the profiler starts from, or its number if rows have no ids
  Names adjustable;
  std::optional<Aim> aim;
  Values handles;  ///< where the user has moved the profiler's handles, by feature
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

/// The settings that say which rows are chosen.
const Names& decision_keys();

/// The setting that holds a feature's handle.
std::string handle_key(const std::string& feature);

/// Whether only the profiler reads this setting.
bool is_profiler_key(const std::string& key);

/// As in ViewRules.
bool view_change_withdraws(const std::string& changed, const std::string& other);

}  // namespace assay::boosting
