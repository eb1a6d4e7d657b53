#include "ui/window/navigator.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "ui/common/icons.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/window/runner.h"

namespace assay::ui {
namespace {

constexpr int id_role = Qt::UserRole;
constexpr int state_role = Qt::UserRole + 1;

/// Writes an item's state under its name, without making it part of the name that is edited.
class StateDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  /// Qt wraps the name for this without the style sheet's padding, and would then elide one that just fits.
  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    constexpr int padding = 12;
    QStyleOptionViewItem padded = option;
    padded.rect.adjust(0, 0, -padding, 0);
    return QStyledItemDelegate::sizeHint(padded, index);
  }

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (const QString state = index.data(state_role).toString(); !state.isEmpty()) {
      option->text += QChar::LineSeparator + ("(" + state + ")");
    }
  }
};

}  // namespace

Navigator::Navigator(Document& document, const Runner& runner, QWidget* parent)
    : QListWidget(parent), document_(document), runner_(runner) {
  with_role(this, "navigator");
  setAccessibleName(tr("Tables and analyses"));
  setItemDelegate(new StateDelegate(this));
  setIconSize({18, 18});
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWordWrap(true);
  setResizeMode(Adjust);
  setEditTriggers(DoubleClicked);
  setContextMenuPolicy(Qt::ActionsContextMenu);

  connect(&document, &Document::about_to_be_replaced, this, [this] { select(0); });
  connect(&document, &Document::changed, this, &Navigator::refresh);
  connect(&document, &Document::revisited, this, &Navigator::select);
  connect(&runner, &Runner::state_changed, this, &Navigator::refresh);
  connect(&runner, &Runner::created, this, &Navigator::select);
  connect(this, &QListWidget::itemChanged, this, &Navigator::take_name);
  connect(this, &QListWidget::itemClicked, this, &Navigator::offer_tables);
  connect(this, &QListWidget::itemActivated, this, &Navigator::offer_tables);
  connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item && item->data(id_role).toInt() != 0) select(item->data(id_role).toInt());
  });
}

QString Navigator::status_of(ItemId id, Staleness staleness) const {
  const Analysis* analysis = document_.project().find_analysis(id);
  const RunState& state = runner_.state(id);
  if (state.running) return analysis ? tr("running") : tr("updating");
  if (state.refusal) return tr("needs attention");
  if (staleness != Staleness::Fresh) return tr("out of date");
  return analysis && !analysis->run ? tr("not run yet") : QString();
}

std::vector<Navigator::Line> Navigator::lines() const {
  const Project& project = document_.project();
  const std::map<ItemId, Staleness> staleness = project.staleness();
  const auto line_of = [&](ItemId id, const QString& icon_name, const std::string& path) {
    Names inputs;
    if (!path.empty()) inputs.push_back(path);
    for (const Link& link : project.links_of(id)) inputs.push_back(in_quotes(project.name_of(link.input)));
    const QString name = qt(project.name_of(id));
    return Line{id, name, icon_name, status_of(id, staleness.at(id)),
                inputs.empty() ? name : tr("%1\nFrom %2").arg(name, qt(list_in_words(inputs)))};
  };
  std::vector<Line> all = {{.text = tr("DATA")}};
  std::vector<OpenDatabase> databases;
  for (const ProjectTable& table : project.tables) {
    all.push_back(line_of(table.id, "table", table.data.source.path));
    note_database(table.data.source, databases);
  }
  for (const OpenDatabase& database : databases) {
    const QString title = DatabaseMenu::title_for(database);
    all.push_back({.text = title + "…", .icon = "database", .tip = title, .database = database});
  }
  all.push_back({.text = tr("ANALYSES")});
  for (const Analysis& analysis : project.analyses) all.push_back(line_of(analysis.id, qt(analysis.kind), {}));
  if (project.analyses.empty()) all.push_back({.text = tr("Pick one in the toolbar")});
  if (!project.reports.empty()) all.push_back({.text = tr("REPORTS")});
  for (const ReportItem& report : project.reports) all.push_back(line_of(report.id, "report", {}));
  return all;
}

void Navigator::refresh() {
  if (std::vector<Line> wanted = lines(); wanted != shown_) {
    const QSignalBlocker quiet(this);
    shown_ = std::move(wanted);
    while (count() > std::ssize(shown_)) delete takeItem(count() - 1);
    for (int row = 0; const Line& line : shown_) {
      QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
      entry->setText(line.text);
      entry->setIcon(icon(line.icon));
      entry->setToolTip(tooltip_text(line.tip));
      entry->setData(id_role, line.id);
      entry->setData(state_role, line.state);
      entry->setData(Qt::AccessibleDescriptionRole, line.state);
      entry->setFlags(line.id == 0 ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
      if (line.database) entry->setFlags(Qt::ItemIsEnabled);
      ++row;
    }
  }
  const Project& project = document_.project();
  if (project.has(current_)) return select(current_);
  if (!project.analyses.empty()) return select(project.analyses.front().id);
  select(project.tables.empty() ? 0 : project.tables.front().id);
}

void Navigator::select(ItemId id) {
  const bool is_another = std::exchange(current_, id) != id;
  if (const auto line = std::ranges::find(shown_, id, &Line::id); id != 0 && line != shown_.end()) {
    setCurrentRow(static_cast<int>(line - shown_.begin()));
  }
  if (is_another) Q_EMIT selected(id);
}

void Navigator::offer_tables(const QListWidgetItem* item) {
  const std::optional<OpenDatabase> database = shown_[static_cast<std::size_t>(row(item))].database;
  if (!database || QApplication::activePopupWidget()) return;
  auto* menu = new DatabaseMenu(*database, this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  connect(menu, &DatabaseMenu::table_chosen, this,
          [this, path = database->path](const Values& options) { Q_EMIT table_requested(path, options); });
  menu->popup(viewport()->mapToGlobal(visualItemRect(item).bottomLeft()));
  select(current_);
}

void Navigator::take_name(const QListWidgetItem* item) {
  const Line line = shown_[static_cast<std::size_t>(row(item))];
  const QString name = item->text().trimmed();
  shown_[static_cast<std::size_t>(row(item))].text = item->text();
  if (name.isEmpty() || name == line.text) return refresh();
  document_.edit(tr("Rename"), [&](Project& project) { project.rename(line.id, name.toStdString()); });
}

void Navigator::rename_current() { editItem(currentItem()); }

void Navigator::duplicate_current() {
  ItemId copy = 0;
  document_.edit(tr("Duplicate"), [&](Project& project) { copy = project.duplicate(current_); });
  select(copy);
}

void Navigator::move_current(int places) {
  const auto neighbour = static_cast<std::size_t>(currentRow() + places);
  if (neighbour >= shown_.size() || shown_[neighbour].id == 0) return;
  document_.edit(tr("Move"), [&](Project& project) { project.move(current_, places); });
}

void Navigator::delete_current() {
  try {
    document_.project().check_removable(current_);
  } catch (const Refusal& refusal) {
    return show_failure(window(), refusal);
  }
  Names dependants;
  for (const ItemId id : document_.project().dependants(current_))
    dependants.push_back(document_.project().name_of(id));
  const auto remove = [this, id = current_] {
    document_.edit(tr("Delete"), [id](Project& project) { project.remove(id); });
  };
  if (dependants.empty()) return remove();
  ask(window(),
      tr("Deleting “%1” also deletes what is made from it: %2. You can undo this.")
          .arg(qt(document_.project().name_of(current_)), qt(quoted_list(dependants, 10))),
      {{tr("Delete"), QMessageBox::AcceptRole, remove}, {tr("Cancel"), QMessageBox::RejectRole}});
}

}  // namespace assay::ui
