#pragma once

#include <optional>
#include <string>

#include "core/base/random.h"
#include "core/base/schema.h"

namespace assay::planning {

struct Settings {
  std::optional<double> rate;
  std::optional<double> mean;
  std::optional<double> deviation;
  double lift = 0.1;
  double power = 0.8;
  int treatments = 1;
  std::optional<double> per_day;
  std::optional<double> control_share;
  std::optional<double> cluster_size;
  std::optional<double> correlation;
  Names stratify;
  std::string cluster;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

struct View {
  std::optional<double> people;
};

const Schema<View>& view_schema();

}  // namespace assay::planning
