#pragma once

#include <QObject>
#include <map>
#include <optional>

#include "ui/common/job.h"
#include "ui/common/messages.h"
#include "ui/window/document.h"

namespace assay::ui {

struct RunState {
  bool running = false;  ///< or waiting for an input
  double fraction = 0;
  QString stage;
  std::optional<PartialCurve> curve;
  std::optional<Refusal> refusal;  ///< why an analysis's last run gave no result, until its settings or inputs change
};

/// Computes the project's items, each once its inputs are up to date. Several can run at once, and the newest run of
/// each wins. One of a live kind runs by itself whenever it is out of date.
class Runner : public QObject {
  Q_OBJECT

 public:
  enum class Showing { Shown, Unseen };

  explicit Runner(Document& document, QObject* parent = nullptr);

  /// Adds an analysis, with its roles guessed where `settings` leave them open.
  void create(const AnalysisKind& kind, ItemId table, const Values& settings = {});

  /// Adds an analysis that is built on another, as that one's findings set it up, and runs it.
  void follow_up(const Analysis& origin, const Action& action);

  /// Adds an analysis whose inputs are set, and runs it.
  void start(Analysis draft, Showing showing = Showing::Shown);

  /// Both also guess afresh what the change has outdated.
  void change_settings(ItemId id, const Values& changes);
  void change_input(ItemId id, const InputRole& role, ItemId input);

  /// After those of its inputs that are out of date.
  void run(ItemId id);

  /// Changes the settings and runs, as one step to undo.
  void rerun_with(ItemId id, const Values& changes);
  void update_all();

  /// With all that wait for it.
  void cancel(ItemId id);
  const RunState& state(ItemId id) const;
  bool is_busy() const;

 Q_SIGNALS:
  void created(assay::ItemId id);
  void state_changed(assay::ItemId id);

  /// A failure that no page shows, or that holds up other items. `retry` takes a remedy, and goes on.
  void interrupted(const assay::Refusal& refusal, const assay::ui::Retry& retry);

 private:
  struct Entry {
    Job running;
    Job guessing;
    Values settings_guessed;  ///< as they were before the edits that are being guessed for
    bool run_after_guess = false;
    bool is_waiting = false;
    std::optional<int> edit_to_join;  ///< the step of the history that the run in hand is part of
    bool is_one_of_several = false;   ///< whose updates make one step to undo
    Values answers;                   ///< to a table's questions
    RunState state;
    Values settings_tried;
    Outputs inputs_tried;
  };

  Entry& entry(ItemId id);
  void add(Analysis draft, const std::function<void(ItemId)>& then);
  void edit_and_guess(ItemId id, const QString& label, const std::function<void(Project&)>& change);

  void schedule(std::vector<ItemId> wanted);
  void start_those_ready();
  void start_analysis(const Analysis& analysis);
  void start_table(const ProjectTable& table);
  void take_outcome(ItemId id, const std::function<void(Project&)>& change);
  void take_refusal(ItemId id, const Refusal& refusal);

  /// Returns them.
  std::vector<ItemId> drop_those_waiting_for(ItemId id);
  void forget_what_has_changed();
  void refresh_live_analyses();

  Document& document_;
  Job creating_;
  std::map<ItemId, Entry> entries_;
};

}  // namespace assay::ui
