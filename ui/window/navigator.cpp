#include "ui/window/navigator.h"

#include <QtWidgets>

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
  setEditTriggers(DoubleClicked);
  setContextMenuPolicy(Qt::ActionsContextMenu);

  connect(&document, &Document::about_to_be_replaced, this, [this] { select(0); });
  connect(&document, &Document::changed, this, &Navigator::refresh);
  connect(&document, &Document::revisited, this, &Navigator::select);
  connect(&runner, &Runner::state_changed, this, &Navigator::refresh);
  connect(&runner, &Runner::created, this, &Navigator::select);
  connect(this, &QListWidget::itemChanged, this, &Navigator::take_name);
  connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item && item->data(id_role).toInt() != 0) select(item->data(id_role).toInt());
  });
}

std::vector<Navigator::Line> Navigator::lines() const {
  const Project& project = document_.project();
  std::vector<Line> all = {{.text = tr("DATA")}};
  for (const ProjectTable& table : project.tables) {
    all.push_back({table.id, qt(table.name), "table", {}, qt(table.name + "\n" + table.data.source.path)});
  }
  all.push_back({.text = tr("ANALYSES")});
  for (const Analysis& analysis : project.analyses) {
    const RunState& state = runner_.state(analysis.id);
    QString status;
    if (!analysis.run) status = tr("not run yet");
    if (project.staleness(analysis) != Staleness::Fresh) status = tr("out of date");
    if (state.refusal) status = tr("needs attention");
    if (state.running) status = tr("running");
    const QString tip = tr("%1, on %2").arg(qt(analysis.name), qt(project.find_table(analysis.table)->name));
    all.push_back({analysis.id, qt(analysis.name), qt(analysis.kind), status, tip});
  }
  if (project.analyses.empty()) all.push_back({.text = tr("Pick one in the toolbar")});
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
      ++row;
    }
  }
  const Project& project = document_.project();
  if (project.find_table(current_) || project.find_analysis(current_)) return select(current_);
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
  const auto dependants = std::ranges::count(document_.project().analyses, current_, &Analysis::table);
  const auto remove = [this, id = current_] {
    document_.edit(tr("Delete"), [id](Project& project) { project.remove(id); });
  };
  if (dependants == 0) return remove();
  ask(window(),
      tr("Deleting this table also deletes %1 made from it. You can undo this.")
          .arg(qt(counted(static_cast<std::size_t>(dependants), "analysis", "analyses"))),
      {{tr("Delete"), QMessageBox::AcceptRole, remove}, {tr("Cancel"), QMessageBox::RejectRole}});
}

}  // namespace assay::ui
