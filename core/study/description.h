#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/study/screening.h"

namespace assay::study {

/// What became of the dates of the rows.
enum class TimeTest {
  None,      ///< the rows have no dates, or no model is to predict later ones
  Forwards,  ///< the user asked for a test on later rows
  Drifting,  ///< later rows proved harder, and so they are the test
  NoWorse,   ///< later rows proved no harder
  TooFew,    ///< too few rows to tell
  Declined,  ///< the user asked for a test at random
};

/// A Study's findings, as a result keeps them.
struct Description {
  std::uint32_t rows = 0;    ///< that take part; zero in a result from before there were studies
  std::uint32_t copies = 0;  ///< rows beyond the first of their kind
  Names unit_columns;        ///< an id, or features that together tell the units apart
  std::uint32_t units = 0;
  bool separate_rows = false;  ///< because the user says so
  std::string counter;
  std::string time;
  TimeTest time_test = TimeTest::None;
  Rows extremes;  ///< rows whose target dwarfs the rest, furthest first
  std::vector<double> extreme_values;
  bool keeps_extremes = false;

  bool tests_forwards() const { return time_test == TimeTest::Forwards || time_test == TimeTest::Drifting; }
};

/// A button that corrects the settings, and runs again.
Action rerun(std::string label, std::string help, Values changes);

/// Refuses what a file holds, if it is not safe to show.
void check_stored(const Description& description);

/// The rows that a model was tested on: "90 rows that it had not seen", "90 later rows whose “account” it had not
/// seen".
std::string tested_rows_in_words(const Description& description, std::size_t count);

/// What becomes of extreme values that the user does not keep.
enum class ExtremesAre { SetAside, Capped };

/// A line on the values of `target` that dwarf the rest, if any do.
std::optional<Premise> extremes_premise(const Description& description, const std::string& target, ExtremesAre handled);

/// One line on copies and units, with its corrections.
Premise rows_premise(const Description& description);

/// A line on the columns that give the answer away, if any do. `included` is that setting's present value.
std::vector<Premise> leak_premises(const Screening& screening, const Names& included);

/// Adds to the headline that one `feature` nearly fixes the target, with the button that leaves it out.
void name_suspect(const std::string& feature, Names ignored, Findings& findings);

/// All the lines for a model that predicts `target`. The corrections use the setting `validation`.
std::vector<Premise> prediction_premises(const Description& description, const Screening& screening,
                                         const std::string& target, const Names& included);

}  // namespace assay::study
