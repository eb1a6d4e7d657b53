#pragma once

#include <span>
#include <vector>

#include "core/study/arm_shares.h"

/// People with several rows in an experiment. Rows are in ascending order, and an ArmTable has a level for each person.
namespace assay::study {

Rows first_of_each_group(const Groups& groups, std::span<const Row> rows);

/// One at random.
Rows one_of_each(const Groups& groups, std::span<const Row> rows, int seed);

/// The people who are in more than one arm.
std::size_t count_mixed(const ArmTable& table);

/// Whether those are exceptions. They are not where each row was randomised anew, or where all took turns.
bool crossed_by_mistake(const ArmTable& table);

/// The text or id among `columns` whose values have a few rows each, and are in several arms by mistake; or null.
const Column* find_crossing_id(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms);

/// Where `columns` have few values, one copy looks like chance. But if each kind of row comes in twos, or threes, the
/// whole table was multiplied. Empty if not.
Groups find_multiplied_rows(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms);

Rows rows_in_one_arm(const Groups& groups, std::span<const Row> rows, const ArmCodes& arms);

struct Repeat {
  Row row = 0;
  Row original = 0;
};

/// Where the rows of a person all state one outcome, that is the person's: all but the first in each arm repeat it.
std::vector<Repeat> find_repeats(const Groups& groups, std::span<const Row> rows, const ArmCodes& arms,
                                 std::span<const double> outcomes);

/// Each arm's mean number of rows for a person, if a treatment's differs from the control's far beyond chance.
std::vector<double> unequal_rows_each(const ArmTable& table);

}  // namespace assay::study
