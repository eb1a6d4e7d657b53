#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay {

struct ScoreRequest {
  bool contributions = false;
  bool reasons = false;
  Values view;  ///< the user's decisions, such as costs or a horizon
};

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

  /// The further keys that depend on the view, such as a plan.
  virtual Json decision_summary(const Table& /*table*/, const Values& /*view*/) const { return Json::object(); }

  /// Pure, and quick enough to follow a drag. A view that no longer fits the result falls back to its defaults.
  virtual Findings findings(const Table& table, const Values& view) const = 0;

  /// The table behind an Export action.
  virtual Table exported(const std::string& what, const Table& table, const Values& view,
                         const Progress& progress) const = 0;

  /// Where the table's rows count in a figure that `leads_to_rows`.
  virtual RowPlaces places(const std::string& /*figure_id*/, const Table& /*table*/, const Values& /*view*/) const {
    return {};
  }

  /// The columns that score() needs. None means that there is no model to apply.
  virtual Names inputs() const { return {}; }

  /// Each input's share of what the model relies on, in the order of inputs(); or nothing, if all count alike.
  virtual std::vector<double> importances() const { return {}; }

  /// Each row by itself, so that a table can be scored in batches.
  virtual Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const;

  /// The further columns that depend on all the rows at once, such as a rank, from what score() gave.
  virtual Scores decide(const Table& /*scores*/, const Values& /*view*/) const { return {}; }

  /// The columns that an analysis built on this one is to use, if it chooses any.
  virtual Names chosen_columns(const Values& /*view*/) const { return {}; }
};

using ResultPointer = std::shared_ptr<const Result>;

/// What an item of a project gives to those that stand on it: a table, or a result with the user's decisions on it.
struct Output {
  Table table;
  ResultPointer result;
  Values decisions;

  bool operator==(const Output&) const = default;
};

/// By the keys of their roles.
using Outputs = std::map<std::string, Output>;

/// The role of the table that an analysis runs on, or that a table is made from.
inline const std::string table_role = "table";

/// One named input of an analysis. A further table is also a flag: "spend" is --spend FILE.
struct InputRole {
  std::string key = table_role;
  std::string label = "Table";
  std::string help = "The table that this analysis runs on.";
  std::string analysis;  ///< the kind that can fill it; if none, a table does
  bool required = true;
  Names replaces;  ///< the settings that have no effect once it is filled
};

/// All that the window, the command line and the project file know about one kind of analysis.
struct AnalysisKind {
  std::string key;       ///< the command, and its name in a project file
  std::string title;     ///< "Boosting"
  std::string verb;      ///< "Predict", for the toolbar; a kind without one is only in the menu
  std::string question;  ///< "What predicts an outcome?"
  std::string manual_page;
  std::vector<InputRole> inputs = {InputRole()};
  std::vector<Field> settings;
  std::vector<Field> view;  ///< each is a flag too
  Names decisions;  ///< the view settings that its scores, its exported tables and the analyses built on it depend on
  std::vector<Field> exports;  ///< those of Result::exported() that are flags: "forecasts" is --forecasts OUT.csv
  bool has_model = false;      ///< its results can score other tables
  bool is_live = false;        ///< quick enough to run after every edit, with no Run button

  /// What it is about, to name it by: "Churn".
  std::string (*subject)(const Values& settings) = nullptr;

  /// Fills in the roles that `given` leaves empty, as far as the table suggests them. Never refuses.
  Values (*guess)(const Table& table, const Values& given) = nullptr;

  /// `others` are the inputs besides the table.
  std::function<ResultPointer(const Table& table, const Outputs& others, const Values& settings, const Progress&)> run;

  /// Checks every index and length in what Result::stored() gave, for the file may come from anywhere.
  std::function<ResultPointer(const Json& stored, const Table& table)> load;

  /// Without those that one of the filled roles replaces.
  std::vector<Field> applicable_settings(const Names& filled_roles) const;
};

/// Refuses an empty table, a required input or setting left empty and an unknown column, and then runs.
ResultPointer run_analysis(const AnalysisKind& kind, const Table& table, const Values& settings,
                           const Progress& progress = {}, const Outputs& others = {});

/// The `seed` setting that every analysis has.
Field seed_field();

}  // namespace assay
