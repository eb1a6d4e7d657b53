#pragma once

#include "core/base/stored.h"
#include "core/study/assignment_description.h"
#include "core/study/description.h"
#include "core/study/screening.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::study {

constexpr auto stored_schema(stored::Type<Exclusion>) {
  return stored::enumeration<Exclusion>("study.exclusion", {
                                                               {"constant", Exclusion::Constant},
                                                               {"free_text", Exclusion::FreeText},
                                                               {"identifier", Exclusion::Identifier},
                                                               {"leak", Exclusion::Leak},
                                                               {"unit_id", Exclusion::UnitId},
                                                               {"row_counter", Exclusion::Counter},
                                                               {"shared_origin", Exclusion::SharedOrigin},
                                                           });
}

constexpr auto stored_schema(stored::Type<LeftOut>) {
  return stored::Record{
      "study.excluded_column",
      stored::Member{"name", &LeftOut::name},
      stored::Member{"reason", &LeftOut::reason},
  };
}

constexpr auto stored_schema(stored::Type<Screening>) {
  return stored::Record{
      "study.screening",
      stored::Member{"features", &Screening::features},
      stored::Member{"fold_by", &Screening::fold_by},
      stored::Member{"excluded", &Screening::left_out},
  };
}

constexpr auto stored_schema(stored::Type<TimeTest>) {
  return stored::enumeration<TimeTest>("study.time_test", {
                                                              {"none", TimeTest::None},
                                                              {"requested", TimeTest::Forwards},
                                                              {"drift_found", TimeTest::Drifting},
                                                              {"no_drift", TimeTest::NoWorse},
                                                              {"too_few_rows", TimeTest::TooFew},
                                                              {"declined", TimeTest::Declined},
                                                          });
}

constexpr auto stored_schema(stored::Type<Description>) {
  return stored::Record{
      "study.description",
      stored::Member{"rows", &Description::rows},
      stored::Member{"duplicate_rows", &Description::copies},
      stored::Member{"unit_columns", &Description::unit_columns},
      stored::Member{"units", &Description::units},
      stored::Member{"separate_rows", &Description::separate_rows},
      stored::Member{"row_counter", &Description::counter},
      stored::Member{"time_column", &Description::time},
      stored::Member{"time_test", &Description::time_test},
      stored::Member{"outlier_rows", &Description::extremes},
      stored::Member{"outlier_values", &Description::extreme_values},
      stored::Member{"keeps_outliers", &Description::keeps_extremes},
  };
}

constexpr auto stored_schema(stored::Type<RampDescription>) {
  return stored::Record{
      "study.ramp",
      stored::Member{"column", &RampDescription::column},
      stored::Member{"first_share", &RampDescription::first_share},
      stored::Member{"last_share", &RampDescription::last_share},
  };
}

constexpr auto stored_schema(stored::Type<AssignmentDescription>) {
  return stored::Record{
      "study.assignment",
      stored::Member{"cluster_column", &AssignmentDescription::cluster_column},
      stored::Member{"clusters", &AssignmentDescription::clusters},
      stored::Member{"strata_columns", &AssignmentDescription::within},
      stored::Member{"ramp", &AssignmentDescription::ramp},
      stored::Member{"strata", &AssignmentDescription::strata},
      stored::Member{"equal_probability", &AssignmentDescription::same_chance},
      stored::Member{"units_in_both_arms", &AssignmentDescription::in_both_arms},
      stored::Member{"excludes_units_in_both_arms", &AssignmentDescription::sets_them_aside},
      stored::Member{"repeated_rows", &AssignmentDescription::repeats},
      stored::Member{"parting_date", &AssignmentDescription::parting_date},
      stored::Member{"mismatched_arm_sizes", &AssignmentDescription::odd_sizes},
      stored::Member{"rows_per_unit", &AssignmentDescription::rows_each},
  };
}

}  // namespace assay::study
