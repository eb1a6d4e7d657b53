#pragma once

#include <string>
#include <vector>

#include "core/uplift/judging/effect.h"

namespace assay::learn {
class Features;
}

namespace assay::uplift {

class Training;

inline constexpr int most_segments = 6;

/// A node in a shallow tree. The first is everyone.
struct Segment {
  std::int32_t parent = -1;  ///< an earlier segment
  std::string rule;          ///< what sets it apart within its parent
  double share = 1;
  GroupEffect measured;
};

struct FoundSegments {
  std::vector<Segment> nodes;
  std::vector<std::uint8_t> leaves;  ///< by row of the table: the index of its segment, or 0 if it was not compared
};

/// Half of the rows shape the tree, keeping only splits beyond chance, and the other half measure it. `sample` holds
/// the training's rows. Empty when no split is kept.
FoundSegments find_segments(Training& training, const learn::Features& features, const Sample& sample);

/// The segments that are split no further, largest effect first.
std::vector<const Segment*> leaves_by_effect(std::span<const Segment> segments);

}  // namespace assay::uplift
