#pragma once

#include <QObject>
#include <map>
#include <optional>

#include "ui/common/job.h"
#include "ui/window/document.h"

namespace assay::ui {

struct RunState {
  bool running = false;
  double fraction = 0;
  QString stage;
  std::optional<PartialCurve> curve;
  std::optional<Refusal> refusal;  ///< why the last run gave no result, until the settings or the data change
};

/// Creates, sets up and runs analyses. Several can run at once, and the newest run of each wins.
class Runner : public QObject {
  Q_OBJECT

 public:
  explicit Runner(Document& document, QObject* parent = nullptr);

  /// Adds an analysis, with its roles guessed.
  void create(const AnalysisKind& kind, ItemId table);

  /// Adds an analysis that another's findings have set up, and runs it.
  void follow_up(const Analysis& origin, const Action& action);

  /// Both also guess afresh what the change has outdated.
  void change_settings(ItemId id, const Values& changes);
  void change_table(ItemId id, ItemId table);

  void run(ItemId id);
  void cancel(ItemId id);
  const RunState& state(ItemId id) const;
  bool is_busy() const;

 Q_SIGNALS:
  void created(assay::ItemId id);
  void state_changed(assay::ItemId id);

 private:
  struct Entry {
    Job running;
    Job guessing;
    Values settings_guessed;  ///< as they were before the edits that are being guessed for
    bool run_after_guess = false;
    RunState state;
    Values settings_tried;
    Table table_tried;
  };

  Entry& entry(ItemId id);
  void add(Analysis draft, const std::function<void(ItemId)>& then);
  void edit_and_guess(ItemId id, const QString& label, const std::function<void(Analysis&)>& change);
  void forget_what_has_changed();

  Document& document_;
  Job creating_;
  std::map<ItemId, Entry> entries_;
};

}  // namespace assay::ui
