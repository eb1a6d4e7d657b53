#include "ui/data/database_menu.h"

#include "core/server/access.h"
#include "ui/common/job.h"
#include "ui/common/text.h"

namespace assay::ui {

void note_database(const Source& source, std::vector<OpenDatabase>& databases) {
  const auto table = value_of<std::string>(source.decided, "table");
  const bool is_text = !value_of<std::string>(source.decided, "encoding").empty();
  if (source.path.empty() || is_text || (table.empty() && value_of<std::string>(source.options, "query").empty()))
    return;
  // A menu lists its tables unasked, which must not connect to a server that a project merely names.
  if (server::names_a_server(source.path) && !server::is_permitted(source.path)) return;
  const std::filesystem::path path = source.path;
  const auto known = std::ranges::find(databases, path, &OpenDatabase::path);
  (known == databases.end() ? databases.emplace_back(OpenDatabase{path}) : *known).open_tables.push_back(table);
}

QString DatabaseMenu::title_for(const OpenDatabase& database) {
  return tr("More from %1").arg(from_path(database.path.filename()));
}

DatabaseMenu::DatabaseMenu(const OpenDatabase& database, QWidget* parent)
    : QMenu(button_text(title_for(database)), parent) {
  setObjectName("database");
  QAction* status = addAction(tr("Looking…"));
  status->setEnabled(false);
  auto* listing = new Job(this);
  connect(listing, &Job::failed, status,
          [status](const Refusal& refusal) { status->setText(button_text(refusal.what())); });
  const auto offer = [this, status, open = database.open_tables](const std::vector<TableEntry>& tables) {
    for (const TableEntry& table : tables) {
      if (contains(open, table.name)) continue;
      addAction(button_text(qt(table.name)), this,
                [this, name = table.name] { Q_EMIT table_chosen({{"table", name}}); });
    }
    status->setText(tr("Every table is open"));
    status->setVisible(actions().size() == 1);
  };
  listing->start([path = database.path](const Progress& progress) { return list_tables(path, progress); }, offer);
}

}  // namespace assay::ui
