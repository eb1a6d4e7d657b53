#include "ui/window/runner.h"

#include "core/analysis/guessing.h"
#include "core/catalogue/catalogue.h"
#include "core/project/naming.h"
#include "core/project/update.h"
#include "ui/common/text.h"

namespace assay::ui {

Runner::Runner(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::changed, this, &Runner::forget_what_has_changed);
  connect(&document, &Document::changed, this, &Runner::refresh_live_analyses);
  connect(&document, &Document::about_to_be_replaced, this, [this] {
    creating_.cancel();
    entries_.clear();
  });
}

void Runner::create(const AnalysisKind& kind, ItemId table, const Values& settings) {
  Analysis draft{.kind = kind.key, .settings = settings};
  if (table != 0 && contains(kind.inputs, table_role, &InputRole::key)) draft.inputs[table_role] = table;
  add(std::move(draft), [this](ItemId id) { Q_EMIT created(id); });
}

void Runner::follow_up(const Analysis& origin, const Action& action) {
  Analysis draft{.kind = action.target, .settings = action.changes};
  // Further roles of the origin's kind take the newest of its peers on the same subject.
  std::vector<ItemId> peers;
  const auto subject = analysis_kind(origin.kind).subject;
  for (const Analysis& other : document_.project().analyses) {
    if (other.id != origin.id && other.kind == origin.kind && subject &&
        subject(other.settings) == subject(origin.settings))
      peers.push_back(other.id);
  }
  peers.push_back(origin.id);
  for (const InputRole& role : analysis_kind(draft.kind).inputs) {
    if (role.analysis == origin.kind && !peers.empty()) {
      draft.inputs[role.key] = peers.back();
      peers.pop_back();
    }
    if (role.key == table_role && origin.table() != 0) draft.inputs[role.key] = origin.table();
  }
  start(std::move(draft));
}

void Runner::start(Analysis draft, Showing showing) {
  add(std::move(draft), [this, showing](ItemId id) {
    if (showing == Showing::Shown) Q_EMIT created(id);
    run(id);
  });
}

void Runner::add(Analysis draft, const std::function<void(ItemId)>& then) {
  const Table data = document_.project().output_of(draft.table()).table;
  const auto guess = [data, draft = std::move(draft)](const Progress&) {
    Analysis guessed = draft;
    guessed.settings = changed(analysis_kind(draft.kind).guess(data, draft.settings), draft.settings);
    return guessed;
  };
  creating_.start(guess, [this, then](Analysis guessed) {
    if (!document_.project().has_all(guessed.inputs)) return;
    if (guessed.name.empty()) guessed.name = automatic_name(document_.project(), guessed);
    ItemId id = 0;
    document_.edit(tr("New analysis"), [&](Project& project) { id = project.add_analysis(guessed); });
    then(id);
  });
}

void Runner::change_settings(ItemId id, const Values& changes) {
  edit_and_guess(id, tr("Change settings"), [&](Project& project) {
    Values& settings = project.find_analysis(id)->settings;
    settings = changed(settings, changes);
  });
}

void Runner::change_input(ItemId id, const InputRole& role, ItemId input) {
  edit_and_guess(id, tr("Change %1").arg(qt(role.label).toLower()),
                 [&](Project& project) { project.set_input(id, role, input); });
}

void Runner::edit_and_guess(ItemId id, const QString& label, const std::function<void(Project&)>& change) {
  if (!document_.project().find_analysis(id)) return;
  Entry& own = entry(id);
  if (!own.guessing.is_running()) own.settings_guessed = document_.project().find_analysis(id)->settings;
  document_.edit(label, [&](Project& project) { edit_and_rename(project, id, change); }, Document::Gesture::Continuing);

  const Analysis& edited = *document_.project().find_analysis(id);
  const auto guess = [&kind = analysis_kind(edited.kind), before = own.settings_guessed, after = edited.settings,
                      data = document_.project().output_of(edited.table()).table](const Progress&) {
    return with_fresh_guesses(kind, data, before, after);
  };
  own.guessing.start(guess, [this, id, label, after = edited.settings, inputs = edited.inputs](const Values& guessed) {
    // The edit may have been undone in the meantime.
    if (const Analysis* now = document_.project().find_analysis(id); now->settings == after && now->inputs == inputs) {
      const auto take = [&](Project& project) { project.find_analysis(id)->settings = guessed; };
      document_.edit(label, [&](Project& project) { edit_and_rename(project, id, take); });
    }
    refresh_live_analyses();
    if (std::exchange(entry(id).run_after_guess, false)) run(id);
    start_those_ready();
  });
}

void Runner::run(ItemId id) {
  if (!document_.project().has(id)) return;
  Entry& own = entry(id);
  own.run_after_guess = own.guessing.is_running();
  if (!own.run_after_guess) schedule({id});
}

void Runner::rerun_with(ItemId id, const Values& changes) {
  if (!document_.project().find_analysis(id)) return;
  change_settings(id, changes);
  entry(id).edit_to_join = document_.history().index();
  run(id);
}

void Runner::update_all() { schedule(document_.project().out_of_date()); }

void Runner::schedule(std::vector<ItemId> wanted) {
  std::erase_if(wanted, [this](ItemId id) { return !document_.project().has(id); });
  const std::vector<ItemId> order = update_order(document_.project(), wanted);
  for (const ItemId id : order) {
    Entry& own = entry(id);
    if (own.running.is_running() && !contains(wanted, id)) continue;
    own.running.cancel();
    own.is_waiting = true;
    own.is_one_of_several = order.size() > 1;
    own.state = {.running = true, .stage = tr("Waiting for what it is made from")};
    Q_EMIT state_changed(id);
  }
  start_those_ready();
}

void Runner::start_those_ready() {
  const Project& project = document_.project();
  const auto is_in_hand = [this](const Link& link) { return state(link.input).running; };
  for (auto& [id, own] : entries_) {
    if (!own.is_waiting || own.guessing.is_running() || std::ranges::any_of(project.links_of(id), is_in_hand)) continue;
    own.is_waiting = false;
    own.state = {.running = true, .stage = tr("Starting")};
    if (const ProjectTable* table = project.find_table(id)) {
      start_table(*table);
    } else {
      start_analysis(*project.find_analysis(id));
    }
  }
}

void Runner::start_analysis(const Analysis& analysis) {
  Entry& own = entry(analysis.id);
  own.settings_tried = analysis.settings;
  own.inputs_tried = document_.project().outputs_of(analysis.inputs);
  const auto work = [project = document_.snapshot(), analysis](const Progress& progress) {
    return computed_run(*project, analysis, progress);
  };
  own.running.start(work, [this, id = analysis.id](Run done) {
    take_outcome(id, [&](Project& project) { project.find_analysis(id)->run = std::move(done); });
  });
}

void Runner::start_table(const ProjectTable& table) {
  Entry& own = entry(table.id);
  const auto work = [project = document_.snapshot(), table, answers = own.answers](const Progress& progress) {
    return computed_table(*project, table, answers, progress);
  };
  own.running.start(work, [this, before = table.data](ProjectTable done) {
    const ItemId id = done.id;
    if (document_.project().find_table(id)->data != before) return schedule({id});  // its steps were edited meanwhile
    entry(id).answers.clear();
    done.name = document_.project().name_of(id);
    take_outcome(id, [&](Project& project) { *project.find_table(id) = std::move(done); });
  });
}

void Runner::take_outcome(ItemId id, const std::function<void(Project&)>& change) {
  const Analysis* analysis = document_.project().find_analysis(id);
  const bool follows_its_edit = std::exchange(entry(id).edit_to_join, {}) == document_.history().index();
  if (analysis && (follows_its_edit || analysis_kind(analysis->kind).is_live)) return document_.amend(change);
  const bool is_one_of_several = entry(id).is_one_of_several;
  const bool more_follow = is_one_of_several && std::ranges::any_of(entries_, [](const auto& each) {
                             return each.second.is_one_of_several && each.second.state.running;
                           });
  document_.edit(is_one_of_several || !analysis ? tr("Update") : tr("Run"), change,
                 more_follow ? Document::Gesture::Continuing : Document::Gesture::Finished);
}

void Runner::take_refusal(ItemId id, const Refusal& refusal) {
  const bool is_table = document_.project().find_table(id) != nullptr;
  std::vector<ItemId> held_up = drop_those_waiting_for(id);
  Entry& own = entry(id);
  if (!is_table) own.state.refusal = refusal;
  Q_EMIT state_changed(id);
  if (!is_table && held_up.empty()) return;

  held_up.push_back(id);
  const auto retry = [this, id, held_up, answers = std::exchange(own.answers, {})](const Values& changes) {
    if (document_.project().find_table(id)) entry(id).answers = changed(answers, changes);
    change_settings(id, changes);
    schedule(held_up);
  };
  Q_EMIT interrupted(refusal_to_update(document_.project().name_of(id), refusal), retry);
}

std::vector<ItemId> Runner::drop_those_waiting_for(ItemId id) {
  std::vector<ItemId> dropped;
  for (auto& [other, own] : entries_) {
    if (!own.is_waiting || !document_.project().stands_on(other, id)) continue;
    own.is_waiting = false;
    own.state = {};
    dropped.push_back(other);
    Q_EMIT state_changed(other);
  }
  return dropped;
}

void Runner::cancel(ItemId id) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  found->second.run_after_guess = false;
  found->second.running.cancel();
  drop_those_waiting_for(id);
}

const RunState& Runner::state(ItemId id) const {
  static const RunState idle;
  const auto found = entries_.find(id);
  return found == entries_.end() ? idle : found->second.state;
}

bool Runner::is_busy() const {
  return creating_.is_running() || std::ranges::any_of(entries_, [](const auto& each) {
           return each.second.state.running || each.second.guessing.is_running();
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
  connect(&own.running, &Job::failed, this, [this, id](const Refusal& refusal) { take_refusal(id, refusal); });
  return own;
}

void Runner::forget_what_has_changed() {
  const Project& project = document_.project();
  std::erase_if(entries_, [&](const auto& each) { return !project.has(each.first); });
  for (auto& [id, own] : entries_) {
    const Analysis* analysis = own.state.refusal ? project.find_analysis(id) : nullptr;
    if (analysis &&
        (analysis->settings != own.settings_tried || project.outputs_of(analysis->inputs) != own.inputs_tried)) {
      own.state.refusal.reset();
      Q_EMIT state_changed(id);
    }
  }
  start_those_ready();
}

void Runner::refresh_live_analyses() {
  const Snapshot project = document_.snapshot();
  const std::map<ItemId, Staleness> staleness = project->staleness();
  const auto is_ready = [&](const Link& link) {
    const Analysis* input = project->find_analysis(link.input);
    return staleness.at(link.input) == Staleness::Fresh && (!input || input->run);
  };
  for (const Analysis& analysis : project->analyses) {
    if (!analysis_kind(analysis.kind).is_live) continue;
    Entry& own = entry(analysis.id);
    if (analysis.run && staleness.at(analysis.id) == Staleness::Fresh) {
      own.running.cancel();  // an undo has brought the result back
      continue;
    }
    const bool is_tried =
        analysis.settings == own.settings_tried && project->outputs_of(analysis.inputs) == own.inputs_tried;
    if (own.is_waiting || own.guessing.is_running() || (is_tried && (own.state.running || own.state.refusal))) continue;
    if (std::ranges::all_of(project->links_of(analysis.id), is_ready)) schedule({analysis.id});
  }
}

}  // namespace assay::ui
