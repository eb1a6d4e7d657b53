#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay {

struct Scores {
  Table columns;  ///< only the added ones, with a row for each row scored
  Names notes;
};

/// The outcome of a run: immutable, and safe to read on any thread. Wherever `table` appears, it is the table that
/// the run was given.
class Result {
 public:
  virtual ~Result() = default;

  /// Everything, for the project file.
  virtual Json stored() const = 0;

  /// What --json prints, with its `notes`.
  virtual Json summary() const = 0;

  /// Pure, and quick enough to follow a drag. A view that no longer fits the result falls back to its defaults.
  virtual Findings findings(const Table& table, const Values& view) const = 0;

  /// The table behind an Export action.
  virtual Table exported(const std::string& what, const Table& table, const Values& view,
                         const Progress& progress) const = 0;

  /// The columns that score() needs. None means that there is no model to apply.
  virtual Names inputs() const { return {}; }

  /// Each input's share of what the model relies on, in the order of inputs(); or nothing, if all count alike.
  virtual std::vector<double> importances() const { return {}; }
  virtual Scores score(const Table& rows, bool contributions, const Progress& progress) const;
};

using ResultPointer = std::shared_ptr<const Result>;

/// All that the window, the command line and the project file know about one kind of analysis.
struct AnalysisKind {
  std::string key;       ///< the command, and its name in a project file
  std::string title;     ///< "Boosting"
  std::string question;  ///< "What predicts an outcome?"
  std::string manual_page;
  std::vector<Field> settings;

  /// Fills in the roles that `given` leaves empty, as far as the table suggests them. Never refuses.
  Values (*guess)(const Table& table, const Values& given) = nullptr;
  ResultPointer (*run)(const Table& table, const Values& settings, const Progress& progress) = nullptr;

  /// Checks every index and length in what Result::stored() gave, for the file may come from anywhere.
  ResultPointer (*load)(const Json& stored, const Table& table) = nullptr;
};

/// Refuses an empty table, a required setting left empty and an unknown column, and then runs.
ResultPointer run_analysis(const AnalysisKind& kind, const Table& table, const Values& settings,
                           const Progress& progress = {});

/// The `seed` setting that every analysis has.
Field seed_field();

}  // namespace assay
