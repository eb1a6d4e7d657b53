#pragma once

#include <span>
#include <vector>

#include "core/study/arm_shares.h"
#include "core/study/assignment_description.h"
#include "core/study/repeated_rows.h"
#include "core/study/study.h"

/// How the rows of an experiment came into their arms, found from the values.
namespace assay::study {

enum class BothArms { Auto, SetAside, Keep };

/// A base for the settings of an analysis of an experiment.
struct ExperimentSettings : Settings {
  Names within;
  bool same_chance = false;  ///< look for no strata
  BothArms both_arms = BothArms::Auto;
};

Field within_field();
Field same_chance_field();
Field both_arms_field();

/// What the user says.
enum class Randomised { Perhaps, Yes, No };

struct ExperimentRoles {
  const evaluate::Target& outcome;  ///< its rows are those in an arm
  ArmCodes arms;
  Names others;                ///< columns with a role of their own
  std::size_t treatments = 1;  ///< in the table, whether or not they take part
  Randomised randomised = Randomised::Perhaps;
};

struct Assignment {
  AssignmentDescription description;
  Rows rows;                    ///< those that still take part
  std::vector<Repeat> repeats;  ///< set aside
  Rows independent_rows;        ///< one at random from each set of rows that was assigned together
  Groups strata;                ///< rows that had one chance of each arm; empty if all had
};

/// Finds clusters, strata, people in several arms, repeated rows and odd sizes. Clusters join the groups of `study`, as
/// do strata that are many and small.
Assignment study_assignment(const Table& table, const ExperimentSettings& settings, const ExperimentRoles& roles,
                            Study& study, const Progress& progress = {});

/// How the arms lie across the values of a column.
struct ArmSpread {
  double p = 1;       ///< of the treated share varying by chance alone, within the strata; not corrected
  double mixing = 1;  ///< as in ArmTable
  std::size_t levels = 0;
  bool names_things = false;  ///< text or an id, and no measurement
  bool could_be_clusters = false;
  bool could_be_strata = false;
};

/// `shares` has one for each treatment.
ArmSpread arm_spread(const Column& column, const Assignment& assignment, const ArmCodes& arms,
                     std::span<const TreatedShares> shares);

}  // namespace assay::study
