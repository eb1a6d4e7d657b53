#include "ui/window/server_commands.h"

#include <QtWidgets>

#include "core/explore/inspect.h"
#include "core/project/batch_scoring.h"
#include "core/project/linked/server_profile.h"
#include "core/project/update.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/listing_view.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/servers/connect_dialog.h"
#include "ui/data/servers/permission_prompt.h"
#include "ui/window/activities.h"
#include "ui/window/data_commands.h"
#include "ui/window/manual.h"
#include "ui/window/recent_files.h"
#include "ui/window/sql_dialog.h"

namespace assay::ui {
namespace {

std::string last_server() {
  for (const QString& recent : recent_files()) {
    if (server::names_a_server(recent.toStdString())) return recent.toStdString();
  }
  return {};
}

}  // namespace

ServerCommands::ServerCommands(Document& document, Activities& activities, QWidget* window)
    : QObject(window), document_(document), activities_(activities), window_(window) {
  ask_before_connecting(window);
}

void ServerCommands::choose_table(const std::string& locator, const TableChosen& chosen, Queries queries) {
  try {
    const std::string start = locator.empty() ? last_server() : locator;
    auto* dialog = new ConnectDialog(start.empty() ? server::Address() : server::parse_locator(start).address, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (queries == Queries::NotOffered) dialog->offer_only_tables(tr("Score…"));
    give_manual_page(dialog, "connecting");
    connect(dialog, &ConnectDialog::chosen, this, chosen);
    dialog->open();
  } catch (const Refusal& refusal) {
    show_failure(window_, refusal);
  }
}

void ServerCommands::connect_to(const std::string& locator) {
  choose_table(
      locator, [this](const std::string& address, const Values& options) { Q_EMIT import_requested(address, options); },
      Queries::Offered);
}

void ServerCommands::profile(ItemId table) {
  if (!document_.project().find_table(table)) return;
  const auto work = [data = from_source(document_.project(), table)](const Progress& progress) {
    const linked::DataProfile found = linked::profile_data(data, progress);
    Findings findings = overview(data.table, found);
    findings.notes = found.notes;
    return findings;
  };
  activities_.add(tr("Profiling"))
      .start(work, [this, name = document_.project().name_of(table)](const Findings& findings) {
        auto* dialog = new QDialog(window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Profile of %1").arg(qt(name)));
        auto* listing = new ListingView;
        listing->show_listing(findings.sections.front().listings.front());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
        add_widgets(new QVBoxLayout(dialog),
                    {with_role(plain_label(qt(findings.headline)), "title"),
                     with_role(plain_label(qt_list(findings.notes).join(' ')), "muted"), listing, buttons});
        dialog->resize(860, dialog->sizeHint().height());
        dialog->show();
      });
}

void ServerCommands::score_into_file(ItemId analysis) {
  const auto from = [this, model = *document_.project().find_analysis(analysis)](const std::filesystem::path& input,
                                                                                 const Values& options) {
    ask_save_path(
        window_, tr("Save the scored rows"), tr("Scores.csv"), {tr("CSV file (*.csv)")},
        [=, this](const std::filesystem::path& output) {
          score(model, {.input = input, .import_options = options, .output = output, .request = {.view = model.view}});
        });
  };
  const auto from_file = [this, from] {
    ask_open_path(window_, tr("Choose the table to score"), DataCommands::data_filters(),
                  [from](const auto& path) { from(path, {}); });
  };
  ask(window_,
      tr("The rows go through in batches and straight into a CSV file, so there can be any number. Where are they?"),
      {{tr("In a file…"), QMessageBox::AcceptRole, from_file},
       {tr("On a server…"), QMessageBox::AcceptRole, [this, from] { choose_table({}, from, Queries::NotOffered); }},
       {tr("Cancel"), QMessageBox::RejectRole}});
}

void ServerCommands::score(const Analysis& analysis, const ScoringJob& job) {
  const auto retry = [=, this](const Values& changes) {
    ScoringJob answered = job;
    answered.import_options = changed(job.import_options, changes);
    score(analysis, answered);
  };
  activities_.add(tr("Scoring"), retry)
      .start([=](const Progress& progress) { return score_source(analysis.run.value(), job, progress); },
             [this, output = job.output](const ScoringSummary& summary) {
               const QString done = tr("Scored %1 into %2.").arg(qt(counted(summary.rows, "row")), from_path(output));
               inform(window_, (QStringList{done} + qt_list(summary.notes)).join("\n\n"));
             });
}

void ServerCommands::export_sql(ItemId analysis) {
  auto* dialog = new SqlDialog(*document_.project().find_analysis(analysis), window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  give_manual_page(dialog, "connecting");
  dialog->open();
}

}  // namespace assay::ui
