#pragma once

#include "core/attribution/journeys/journeys.h"

namespace assay::attribution {

/// Flows are kept for this many of the largest channels, and one more place stands for all the rest.
inline constexpr std::size_t flow_channels = 24;
inline constexpr std::size_t flow_steps = 4;

/// Journeys that go from each channel (or the start) to each channel (or an ending).
struct Moves {
  static constexpr std::size_t others = flow_channels;
  static constexpr std::size_t start = flow_channels + 1;
  static constexpr std::size_t conversion = flow_channels + 1;
  static constexpr std::size_t loss = flow_channels + 2;
  static constexpr std::size_t width = flow_channels + 3;

  std::vector<double> counts = std::vector<double>((start + 1) * width);

  double& at(std::size_t from, std::size_t to) { return counts[from * width + to]; }
  double at(std::size_t from, std::size_t to) const { return counts[from * width + to]; }
};

/// By channel: conversions in which it had each part. One journey can count under several.
struct Parts {
  std::vector<double> alone;  ///< no other channel took part; the rest count journeys with several
  std::vector<double> opens;
  std::vector<double> assists;
  std::vector<double> closes;
};

/// The upper ends, in days, of the classes of time to convert. A last class takes the rest.
inline constexpr std::array<float, 7> day_classes = {1, 2, 4, 7, 14, 30, 60};
inline constexpr std::size_t length_classes = 15;

/// What the journeys look like, before any model.
struct Profile {
  JourneyTotals total;  ///< of journeys with a touch
  double distinct_paths = 0;
  std::vector<double> touches;  ///< by channel
  TotalsList reached;           ///< by channel: the journeys that met it
  Parts parts;
  TotalsList by_length;  ///< from one touch up; the last class takes all longer paths
  double mean_length = 0;
  std::vector<double> by_days;  ///< converting journeys in each class; empty without times
  double median_days = blank;
  Sequences top_paths;  ///< those with the most conversions
  TotalsList top_tallies;
  /// The paths to explore: all of them, or beyond 50,000 a sample that is weighted to stand for all.
  Sequences paths;
  std::vector<double> conversions_by_path;
  std::vector<double> nulls_by_path;
  Moves moves;               ///< over all steps
  std::vector<Moves> steps;  ///< out of each of the first touches, up to the last step shown
};

Profile profile_of(const Journeys& journeys, const Progress& progress);

}  // namespace assay::attribution
