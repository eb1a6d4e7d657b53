#pragma once

#include <optional>
#include <string>

#include "core/base/schema.h"

namespace assay::uplift {

/// What the user adjusts after a run. Shares of people are in per cent.
struct View {
  std::string arm;
  std::optional<double> cost;
  std::optional<double> value;
  std::optional<double> budget;
  std::optional<double> audience;
  std::optional<double> cut_off;
  std::optional<double> hold_out;
  Grid arm_costs;
  Names models;
  bool perfect = false;
  int top = 30;
  std::string decile_model;
  std::string driver;
};

const Schema<View>& view_schema();

/// Never refuses.
View read_view(const Values& values);

}  // namespace assay::uplift
