#include "ui/window/runner.h"

#include "core/analysis/guessing.h"
#include "core/catalogue/catalogue.h"
#include "ui/common/text.h"

namespace assay::ui {

Runner::Runner(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::changed, this, &Runner::forget_what_has_changed);
  connect(&document, &Document::about_to_be_replaced, this, [this] {
    creating_.cancel();
    entries_.clear();
  });
}

void Runner::create(const AnalysisKind& kind, ItemId table) {
  add({.name = kind.title, .kind = kind.key, .table = table}, {});
}

void Runner::follow_up(const Analysis& origin, const Action& action) {
  const QString name = tr("%1 from “%2”").arg(qt(analysis_kind(action.target).title), qt(origin.name));
  add({.name = name.toStdString(), .kind = action.target, .table = origin.table, .settings = action.changes},
      [this](ItemId id) { run(id); });
}

void Runner::add(Analysis draft, const std::function<void(ItemId)>& then) {
  const Table data = document_.project().find_table(draft.table)->data.table;
  const auto guess = [data, draft = std::move(draft)](const Progress&) {
    Analysis guessed = draft;
    guessed.settings = changed(analysis_kind(draft.kind).guess(data, draft.settings), draft.settings);
    return guessed;
  };
  creating_.start(guess, [this, then](const Analysis& guessed) {
    if (!document_.project().find_table(guessed.table)) return;
    ItemId id = 0;
    document_.edit(tr("New analysis"), [&](Project& project) { id = project.add_analysis(guessed); });
    Q_EMIT created(id);
    if (then) then(id);
  });
}

void Runner::change_settings(ItemId id, const Values& changes) {
  edit_and_guess(id, tr("Change settings"),
                 [&](Analysis& analysis) { analysis.settings = changed(analysis.settings, changes); });
}

void Runner::change_table(ItemId id, ItemId table) {
  edit_and_guess(id, tr("Change table"), [&](Analysis& analysis) { analysis.table = table; });
}

void Runner::edit_and_guess(ItemId id, const QString& label, const std::function<void(Analysis&)>& change) {
  if (!document_.project().find_analysis(id)) return;
  Entry& own = entry(id);
  if (!own.guessing.is_running()) own.settings_guessed = document_.project().find_analysis(id)->settings;
  document_.edit_analysis(id, label, change, Document::Gesture::Continuing);

  const Analysis& edited = *document_.project().find_analysis(id);
  const auto guess = [&kind = analysis_kind(edited.kind), before = own.settings_guessed, after = edited.settings,
                      data = document_.project().find_table(edited.table)->data.table](const Progress&) {
    return with_fresh_guesses(kind, data, before, after);
  };
  own.guessing.start(guess, [this, id, label, after = edited.settings, table = edited.table](const Values& guessed) {
    // The edit may have been undone in the meantime.
    if (const Analysis* now = document_.project().find_analysis(id); now->settings == after && now->table == table) {
      document_.edit_analysis(id, label, [&](Analysis& analysis) { analysis.settings = guessed; });
    }
    if (std::exchange(entry(id).run_after_guess, false)) run(id);
  });
}

void Runner::run(ItemId id) {
  const Analysis* analysis = document_.project().find_analysis(id);
  if (!analysis) return;
  Entry& own = entry(id);
  own.run_after_guess = own.guessing.is_running();
  if (own.run_after_guess) return;

  const Dataset& data = document_.project().find_table(analysis->table)->data;
  own.settings_tried = analysis->settings;
  own.table_tried = data.table;
  own.state = {.running = true, .stage = tr("Starting")};
  own.running.start([data, kind = analysis->kind, settings = analysis->settings](
                        const Progress& progress) { return run_on(data, kind, settings, progress); },
                    [this, id](Run done) {
                      document_.edit_analysis(id, tr("Run"), [&](Analysis& edited) { edited.run = std::move(done); });
                    });
  Q_EMIT state_changed(id);
}

void Runner::cancel(ItemId id) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  found->second.run_after_guess = false;
  found->second.running.cancel();
}

const RunState& Runner::state(ItemId id) const {
  static const RunState idle;
  const auto found = entries_.find(id);
  return found == entries_.end() ? idle : found->second.state;
}

bool Runner::is_busy() const {
  return creating_.is_running() || std::ranges::any_of(entries_, [](const auto& each) {
           return each.second.running.is_running() || each.second.guessing.is_running();
         });
}

Runner::Entry& Runner::entry(ItemId id) {
  const auto [place, is_new] = entries_.try_emplace(id);
  Entry& own = place->second;
  if (!is_new) return own;
  connect(&own.running, &Job::running_changed, this, [this, id, &own](bool running) {
    own.state.running = running;
    Q_EMIT state_changed(id);
  });
  connect(&own.running, &Job::advanced, this, [this, id, &own](double fraction, const QString& stage) {
    own.state.fraction = std::max(own.state.fraction, fraction);
    if (!stage.isEmpty()) own.state.stage = stage;
    Q_EMIT state_changed(id);
  });
  connect(&own.running, &Job::drawn, this, [this, id, &own](const PartialCurve& curve) {
    own.state.curve = curve;
    Q_EMIT state_changed(id);
  });
  connect(&own.running, &Job::failed, this, [this, id, &own](const Refusal& refusal) {
    own.state.refusal = refusal;
    Q_EMIT state_changed(id);
  });
  return own;
}

void Runner::forget_what_has_changed() {
  const Project& project = document_.project();
  std::erase_if(entries_, [&](const auto& each) { return !project.find_analysis(each.first); });
  for (auto& [id, own] : entries_) {
    const Analysis& analysis = *project.find_analysis(id);
    const bool as_tried =
        analysis.settings == own.settings_tried && project.find_table(analysis.table)->data.table == own.table_tried;
    if (own.state.refusal && !as_tried) {
      own.state.refusal.reset();
      Q_EMIT state_changed(id);
    }
  }
}

}  // namespace assay::ui
