#include "ui/window/data_commands.h"

#include <QtWidgets>

#include "core/base/output_file.h"
#include "core/import/csv_writer.h"
#include "core/prepare/replay.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/data/import_dialog.h"
#include "ui/data/renamed_columns.h"
#include "ui/window/activities.h"
#include "ui/window/manual.h"
#include "ui/window/recent_files.h"
#include "ui/window/runner.h"

namespace assay::ui {

DataCommands::DataCommands(Document& document, Runner& runner, Activities& activities, QWidget* window)
    : QObject(window), document_(document), runner_(runner), activities_(activities), window_(window) {}

QStringList DataCommands::data_filters() {
  return {tr("Data files (*.csv *.tsv *.txt *.sqlite *.sqlite3 *.db)"), tr("All files (*)")};
}

Job& DataCommands::editing_job(const QString& label, const Retry& retry) {
  Job& job = activities_.add(label, retry);
  connect(&document_, &Document::about_to_be_replaced, &job, &Job::cancel);
  return job;
}

void DataCommands::import(const std::filesystem::path& path) {
  auto* dialog = new ImportDialog(std::filesystem::absolute(path), {}, window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  give_manual_page(dialog, "import");
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    const Source& source = dialog->source();
    const QString file = qt(source.path);
    if (std::ranges::none_of(pastes_, [&](const QTemporaryDir& folder) { return file.startsWith(folder.path()); })) {
      remember_file(file);
    }
    ItemId table = 0;
    document_.edit(tr("Import data"),
                   [&](Project& project) { table = project.add_table(source_name(source), prepare_dataset(source)); });
    Q_EMIT imported(table);
  });
  dialog->open();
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
  ask_open_path(window_, tr("Replace data and rerun"), data_filters(),
                [this, table](const auto& path) { read_replacement(table, path, {}); });
}

void DataCommands::read_replacement(ItemId table, const std::filesystem::path& path, const Values& options) {
  const ProjectTable* old = document_.project().find_table(table);
  if (!old) return;
  const auto retry = [=, this](const Values& changes) { read_replacement(table, path, changed(options, changes)); };
  const auto read = [=, earlier = old->data.source](const Progress& progress) {
    return import_like(earlier, path, options, progress);
  };
  editing_job(tr("Reading"), retry).start(read, [this, table](const Source& source) { match_columns(table, source); });
}

void DataCommands::match_columns(ItemId table, const Source& source) {
  const ProjectTable* old = document_.project().find_table(table);
  if (!old) return;
  ask_about_renamed_columns(old->data, source, window_,
                            [this, table, source](const Renaming& old_names) { replay(table, source, old_names, {}); });
}

void DataCommands::replay(ItemId table, const Source& source, const Renaming& old_names, const Values& answers) {
  const ProjectTable* old = document_.project().find_table(table);
  if (!old) return;
  const auto retry = [=, this](const Values& changes) { replay(table, source, old_names, changed(answers, changes)); };
  const auto replace = [=, data = old->data](const Progress& progress) {
    return replace_source(data, source, old_names, answers, progress);
  };
  editing_job(tr("Replaying the steps"), retry).start(replace, [this, table](const Dataset& replaced) {
    if (!document_.project().find_table(table)) return;
    document_.edit(tr("Replace data"), [&](Project& project) {
      ProjectTable& edited = *project.find_table(table);
      if (edited.name == source_name(edited.data.source)) edited.name = source_name(replaced.source);
      edited.data = replaced;
    });
    for (const Snapshot project = document_.snapshot(); const Analysis& analysis : project->analyses) {
      if (analysis.table == table && analysis.run) runner_.run(analysis.id);
    }
  });
}

void DataCommands::save_csv(const QString& name, const std::function<Table(const Progress&)>& make) {
  ask_save_path(window_, tr("Export as CSV"), name + ".csv", {tr("CSV file (*.csv)")}, [this, make](const auto& path) {
    const auto write = [make, path](const Progress& progress) {
      const Table table = make(progress.part(0, 0.5));
      write_csv(table, path, progress.part(0.5, 1));
      return table.rows();
    };
    activities_.add(tr("Exporting")).start(write, [this, path](std::size_t rows) {
      Q_EMIT activities_.announced(tr("Exported %1 to %2").arg(qt(counted(rows, "row")), from_path(path)));
    });
  });
}

void DataCommands::export_table(ItemId table) {
  const ProjectTable& chosen = *document_.project().find_table(table);
  save_csv(tr("%1 prepared").arg(QFileInfo(qt(chosen.name)).completeBaseName()),
           [data = chosen.data.table](const Progress&) { return data; });
}

void DataCommands::export_result(ItemId analysis, const Action& action) {
  const Analysis& chosen = *document_.project().find_analysis(analysis);
  save_csv(qt(chosen.name + " " + action.target),
           [run = *chosen.run, view = chosen.view, what = action.target](const Progress& progress) {
             return run.result->exported(what, run.data.table, view, progress);
           });
}

void DataCommands::score(ItemId analysis) {
  const Run run = *document_.project().find_analysis(analysis)->run;
  const auto ask_output = [this, run](const std::filesystem::path& input, bool contributions) {
    const QString name = tr("%1 scored.csv").arg(from_path(input.stem()));
    ask_save_path(window_, tr("Save the scores"), name, {tr("CSV file (*.csv)")}, [=, this](const auto& output) {
      write_scores(run, {.input = input, .output = output, .contributions = contributions});
    });
  };
  ask_open_path(window_, tr("Choose the table to score"), data_filters(), [this, ask_output](const auto& input) {
    ask(window_,
        tr("Every row of %1 will be saved with its score. Contributions add a column for each feature, which says "
           "how much it moved that score. They take longer.")
            .arg(from_path(input.filename())),
        {{tr("Scores only"), QMessageBox::AcceptRole, [=] { ask_output(input, false); }},
         {tr("With contributions"), QMessageBox::AcceptRole, [=] { ask_output(input, true); }},
         {tr("Cancel"), QMessageBox::RejectRole}});
  });
}

void DataCommands::write_scores(const Run& run, const ScoringJob& job) {
  const auto retry = [=, this](const Values& changes) {
    ScoringJob answered = job;
    answered.import_options = changed(job.import_options, changes);
    write_scores(run, answered);
  };
  const auto work = [=](const Progress& progress) { return score_file(run, job, progress); };
  activities_.add(tr("Scoring"), retry).start(work, [this, output = job.output](const ScoringSummary& summary) {
    QStringList lines = qt_list(summary.notes);
    lines.prepend(tr("Scored %1 into %2.").arg(qt(counted(summary.rows, "row")), from_path(output)));
    inform(window_, lines.join("\n\n"));
  });
}

}  // namespace assay::ui
