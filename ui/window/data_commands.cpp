#include "ui/window/data_commands.h"

#include <QtWidgets>

#include "core/base/output_file.h"
#include "core/import/xlsx_writer.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/scoring_input.h"
#include "core/prepare/step_kind.h"
#include "core/project/monitoring.h"
#include "core/project/naming.h"
#include "core/project/update.h"
#include "core/server/address.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/data/import_dialog.h"
#include "ui/data/renamed_columns.h"
#include "ui/window/activities.h"
#include "ui/window/manual.h"
#include "ui/window/recent_files.h"
#include "ui/window/runner.h"
#include "ui/window/score_dialog.h"

namespace assay::ui {
namespace {

/// An input that is deleted while a job runs may leave its id to an item of another sort.
bool has_inputs_of(const Project& project, const Recipe& recipe) {
  return std::ranges::all_of(recipe.inputs, [&](const auto& input) {
    return input.first == analysis_role ? project.find_analysis(input.second) != nullptr
                                        : project.find_table(input.second) != nullptr;
  });
}

}  // namespace

DataCommands::DataCommands(Document& document, Runner& runner, Activities& activities, QWidget* window)
    : QObject(window), document_(document), runner_(runner), activities_(activities), window_(window) {}

QStringList DataCommands::data_filters() { return {tr("Data files (%1)").arg(data_patterns), tr("All files (*)")}; }

Job& DataCommands::editing_job(const QString& label, const Retry& retry) {
  Job& job = activities_.add(label, retry);
  connect(&document_, &Document::about_to_be_replaced, &job, &Job::cancel);
  return job;
}

void DataCommands::import(const std::filesystem::path& path, const Values& options) {
  const bool is_server = server::names_a_server(path.native());
  auto* dialog = new ImportDialog(is_server ? path : std::filesystem::absolute(path), options, window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  give_manual_page(dialog, is_server ? "connecting" : "import");
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    const Source& source = dialog->source();
    const QString file = qt(source.path);
    if (std::ranges::none_of(pastes_, [&](const QTemporaryDir& folder) { return file.startsWith(folder.path()); })) {
      remember_file(file);
    }
    add_table(tr("Import data"), source_name(source), prepare_dataset(source));
  });
  dialog->open();
}

void DataCommands::import_table(const std::filesystem::path& path, const Values& options) {
  const auto retry = [=, this](const Values& changes) { import_table(path, changed(options, changes)); };
  editing_job(tr("Reading"), retry)
      .start(
          [=](const Progress& progress) { return import_file(path, options, progress); },
          [this](const Source& source) { add_table(tr("Import data"), source_name(source), prepare_dataset(source)); });
}

ItemId DataCommands::add_table(const QString& label, const std::string& name, Dataset data, Recipe recipe) {
  ItemId table = 0;
  document_.edit(label, [&](Project& project) { table = project.add_table(name, std::move(data), std::move(recipe)); });
  Q_EMIT added(table);
  return table;
}

void DataCommands::add_step(ItemId table, const QString& label, const StepMaker& make) {
  if (!document_.project().find_table(table)) return;
  const Dataset before = document_.project().find_table(table)->data;
  const auto work = [=](const Progress& progress) { return with_step(before, make(before.table), progress); };
  editing_job(tr("Adding a step")).start(work, [=, this](const Dataset& after) {
    const ProjectTable* now = document_.project().find_table(table);
    if (!now || now->data != before)
      return inform(window_, tr("The table changed meanwhile, so the step was not added."));
    document_.edit(label, [&](Project& project) { project.set_data(table, after); });
    Q_EMIT activities_.announced(
        tr("Added a step to “%1”: %2")
            .arg(qt(document_.project().name_of(table)), qt(describe_step(after.steps.back()))));
  });
}

void DataCommands::add_derived(ItemId parent, Dataset data, const QString& label) {
  const ProjectTable* table = document_.project().find_table(parent);
  if (!table) return;
  const Step& step = data.steps.front();
  const std::string name = step_kind(step.kind).name_result(short_name(*table), step.settings);
  data.source = source_from(table->name, prepare_dataset(data.source));
  Recipe recipe{
      .kind = TableKind::Derived, .inputs = {{table_role, parent}}, .used = {{table_role, {data.source.table}}}};
  add_table(label, name, std::move(data), std::move(recipe));
}

void DataCommands::add_computed(const Recipe& recipe, const Values& answers) {
  if (!has_inputs_of(document_.project(), recipe)) return;
  const bool is_scoring = recipe.kind == TableKind::Scores;
  const auto retry = [=, this](const Values& changes) { add_computed(recipe, changed(answers, changes)); };
  const auto work = [=, project = document_.snapshot()](const Progress& progress) {
    return computed_table(*project, {.name = automatic_name(*project, recipe), .recipe = recipe}, answers, progress);
  };
  editing_job(is_scoring ? tr("Scoring") : tr("Making the table"), retry)
      .start(work, [=, this, moves_before = moves_](const ProjectTable& table) {
        if (!has_inputs_of(document_.project(), recipe)) return;
        const QString label = is_scoring ? tr("Score a table") : tr("Open as a table");
        const bool has_moved_on = moves_ != moves_before;
        ItemId id = 0;
        document_.edit(label, [&](Project& project) { id = project.add_table(table.name, table.data, table.recipe); });
        if (has_moved_on) {
          Q_EMIT activities_.announced(
              tr("“%1” is ready, in the list on the left").arg(qt(document_.project().name_of(id))));
        } else {
          Q_EMIT added(id);
        }
        if (is_monitored(recipe)) {
          return runner_.start(draft_monitor(document_.project(), recipe.inputs.at(analysis_role), id),
                               has_moved_on ? Runner::Showing::Unseen : Runner::Showing::Shown);
        }
        if (const Names& notes = table.data.source.notes; !notes.empty()) inform(window_, qt_list(notes).join("\n\n"));
      });
}

void DataCommands::paste() {
  const std::string text = QGuiApplication::clipboard()->text().toStdString();
  try {
    if (text.empty()) refuse("{}", tr("There is nothing to paste. Copy cells from a spreadsheet first.").toStdString());
    const auto path = to_path(pastes_.emplace_back().filePath(tr("Pasted table")));
    replace_file_with(path, text);
    import(path);
  } catch (const Refusal& refusal) {
    show_failure(window_, refusal);
  }
}

void DataCommands::replace_and_rerun(ItemId table) {
  ask_open_path(window_, tr("Replace the data of “%1”").arg(qt(document_.project().name_of(table))), data_filters(),
                [this, table](const auto& path) { read_replacement(table, path, {}); });
}

void DataCommands::read_replacement(ItemId table, const std::filesystem::path& path, const Values& options) {
  if (!document_.project().find_table(table)) return;
  const auto retry = [=, this](const Values& changes) { read_replacement(table, path, changed(options, changes)); };
  const auto read = [=, project = document_.snapshot()](const Progress& progress) {
    return read_replacements(*project, table, path, options, progress);
  };
  editing_job(tr("Reading"), retry).start(read, [this](const Replacements& found) { match_columns(found); });
}

void DataCommands::match_columns(const Replacements& replacements) {
  const ProjectTable* old = document_.project().find_table(replacements.front().table);
  if (!old) return;
  ask_about_renamed_columns(old->data, replacements.front().source, window_,
                            [this, replacements](const Renaming& old_names) { replay(replacements, old_names, {}); });
}

void DataCommands::replay(const Replacements& replacements, const Renaming& old_names, const Values& answers) {
  const auto retry = [=, this](const Values& changes) { replay(replacements, old_names, changed(answers, changes)); };
  const Snapshot before = document_.snapshot();
  const auto replace = [=](const Progress& progress) {
    Project project = *before;
    replace_data(project, replacements, old_names, answers, progress);
    return project;
  };
  editing_job(tr("Replaying the steps"), retry).start(replace, [=, this](const Project& replaced) {
    const auto is_same = [](const ProjectTable& one, const ProjectTable& other) {
      return one.id == other.id && one.name == other.name && one.data == other.data;
    };
    if (!std::ranges::equal(before->tables, document_.project().tables, is_same)) return retry({});
    document_.edit(tr("Replace data"), [&](Project& project) { project.tables = replaced.tables; });
    runner_.update_all();
  });
}

void DataCommands::save_table(const QString& name, const std::function<Table(const Progress&)>& make) {
  ask_save_path(window_, tr("Export table"), name, table_filters(), [this, make](const auto& path) {
    const auto write = [make, path](const Progress& progress) {
      const Table table = make(progress.part(0, 0.5));
      write_table(table, path, progress.part(0.5, 1));
      return table.rows();
    };
    activities_.add(tr("Exporting")).start(write, [this, path](std::size_t rows) {
      Q_EMIT activities_.announced(tr("Exported %1 to %2").arg(qt(counted(rows, "row")), from_path(path)));
    });
  });
}

void DataCommands::export_table(ItemId table) {
  const ProjectTable& chosen = *document_.project().find_table(table);
  const QString name = qt(short_name(chosen)).remove(':');
  save_table(chosen.recipe.kind == TableKind::Source ? tr("%1 prepared").arg(name) : name,
             [data = from_source(document_.project(), table)](const Progress& progress) {
               return all_rows_of(data, progress);
             });
}

void DataCommands::export_result(ItemId analysis, const Action& action) {
  const Analysis& chosen = *document_.project().find_analysis(analysis);
  const Recipe recipe{
      .kind = TableKind::Exported, .inputs = {{analysis_role, analysis}}, .settings = {{"export", action.target}}};
  const auto make = [run = *chosen.run, view = chosen.view, what = action.target](const Progress& progress) {
    return run.result->exported(what, run.data.table, view, progress);
  };
  const QString choice =
      tr("As a table of the project it follows this analysis, and can be plotted, joined and exported.");
  const QString about = (qt(action.help) + " " + qt(sample_export_note(chosen.run->data))).trimmed();
  ask(window_, (about + "\n\n" + choice).trimmed(),
      {{tr("Open as a table"), QMessageBox::AcceptRole, [this, recipe] { add_computed(recipe, {}); }},
       {tr("Save as a file…"), QMessageBox::AcceptRole,
        [this, make, name = qt(chosen.name + " " + action.target)] { save_table(name, make); }},
       {tr("Cancel"), QMessageBox::RejectRole}});
}

void DataCommands::score(ItemId analysis) {
  auto* dialog = new ScoreDialog(document_.project(), *document_.project().find_analysis(analysis), window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  give_manual_page(dialog, "scoring");
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    const Recipe recipe = dialog->recipe();
    if (input_of(recipe.inputs, table_role) != 0) return add_computed(recipe, {});
    ask_open_path(window_, tr("Choose the table to score"), data_filters(),
                  [this, recipe](const auto& path) { read_and_score(path, {}, recipe); });
  });
  dialog->open();
}

void DataCommands::read_and_score(const std::filesystem::path& path, const Values& options, const Recipe& recipe) {
  const Analysis* analysis = document_.project().find_analysis(recipe.inputs.at(analysis_role));
  if (!analysis || !analysis->run) return;
  const auto retry = [=, this](const Values& changes) { read_and_score(path, changed(options, changes), recipe); };
  const auto read = [=, trained_on = analysis->run->data](const Progress& progress) {
    return import_to_score(trained_on, path, options, progress);
  };
  editing_job(tr("Reading"), retry).start(read, [this, recipe](const Source& source) {
    Recipe scores = recipe;
    scores.inputs[table_role] = add_table(tr("Import data"), source_name(source), prepare_dataset(source));
    add_computed(scores, {});
  });
}

}  // namespace assay::ui
