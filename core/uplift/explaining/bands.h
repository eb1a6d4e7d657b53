#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/values.h"
#include "core/uplift/judging/effect.h"

/// The effect across the values of one column.
namespace assay::uplift {

/// How a column's values fall into slots: one for each level or up to each cut, one for the rest, and one for blanks.
struct Banding {
  std::vector<double> cuts;
  Names levels;

  std::size_t slots() const { return cuts.size() + levels.size() + 2; }
};

/// The people of one slot.
struct Band {
  std::string label;
  GroupEffect measured;
  double predicted = 0;
  std::uint32_t slot = 0;
};

/// Fifths of a number, or the commonest values of a category.
Banding banding_of(const Column& column, const Sample& sample);

std::vector<std::uint32_t> slots_of(const Column& column, const Banding& banding, std::span<const Row> rows);

/// One for each slot that has rows. `scores` are by row of the table, or empty.
std::vector<Band> bands_across(const Column& column, const Banding& banding, const Sample& sample,
                               std::span<const float> scores);

/// Without the groups so small that they would only stretch an axis, or upset a test.
std::vector<const Band*> comparable_bands(std::span<const Band> bands);

/// Cochran's (1954) Q test among the comparable bands; blank for fewer than two.
double chance_of_equal_effects(std::span<const Band> bands);

}  // namespace assay::uplift
