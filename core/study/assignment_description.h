#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/study/description.h"

namespace assay::study {

/// A treated share that changed as the experiment went on.
struct RampDescription {
  std::string column;  ///< empty for the order of the file
  double first_share = 0;
  double last_share = 0;
};

/// How the rows of an experiment came into their arms, as a result keeps it.
struct AssignmentDescription {
  std::string cluster_column;  ///< whose values were randomised whole
  std::uint32_t clusters = 0;  ///< the groups that intervals go by; zero for single rows
  Names within;
  std::optional<RampDescription> ramp;
  std::uint32_t strata = 0;
  bool same_chance = false;  ///< because the user says so

  std::uint32_t in_both_arms = 0;  ///< units
  bool sets_them_aside = false;
  std::uint32_t repeats = 0;  ///< rows that were set aside, so that their unit counts once

  std::string parting_date;       ///< if the arms ran at different times
  std::vector<double> odd_sizes;  ///< by arm, if they match no usual split
  std::vector<double> rows_each;  ///< by arm, if units have more rows in one than in another
};

/// "each “store”", "each stretch of the file", or nothing without strata.
std::string strata_in_words(const AssignmentDescription& assignment);

/// A sentence for each sign that the arms cannot be compared as they stand.
Names doubts_about_the_arms(const AssignmentDescription& assignment, const Description& description);

/// What the rows are and how they were randomised, with the corrections.
std::vector<Premise> assignment_premises(const AssignmentDescription& assignment, const Description& description);

}  // namespace assay::study
