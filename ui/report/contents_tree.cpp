#include "ui/report/contents_tree.h"

#include "ui/charts/painting/plot_text.h"

namespace assay::ui {
namespace {

QTreeWidgetItem* ticked_item(const QString& text) {
  auto* item = new QTreeWidgetItem({text});
  item->setCheckState(0, Qt::Checked);
  item->setSizeHint(0, {0, QFontMetrics(item->font(0)).height() + 8});
  return item;
}

bool is_ticked(const QTreeWidgetItem* item) { return item->checkState(0) == Qt::Checked; }

}  // namespace

ContentsTree::ContentsTree(const Report& report, QWidget* parent) : QTreeWidget(parent) {
  setHeaderHidden(true);
  setSelectionMode(NoSelection);
  for (const Chapter& chapter : report.chapters) {
    QTreeWidgetItem* item = ticked_item(one_line(chapter.title));
    for (const Section& section : chapter.findings.sections) item->addChild(ticked_item(one_line(section.title)));
    item->addChild(ticked_item(tr("Notes on the data")));
    item->addChild(ticked_item(tr("Method")));
    addTopLevelItem(item);
  }
  if (report.chapters.size() <= 2) expandAll();
  connect(this, &QTreeWidget::itemChanged, this, [](QTreeWidgetItem* item) {
    for (int i = 0; i < item->childCount(); ++i) item->child(i)->setDisabled(!is_ticked(item));
  });
}

std::vector<Chapter> ContentsTree::chosen_from(const Report& report) const {
  std::vector<Chapter> chapters;
  for (int index = 0; const Chapter& whole : report.chapters) {
    const QTreeWidgetItem* item = topLevelItem(index++);
    if (!is_ticked(item)) continue;
    Chapter& chapter = chapters.emplace_back(whole);
    int part = 0;
    for (Section& section : std::exchange(chapter.findings.sections, {})) {
      if (is_ticked(item->child(part++))) chapter.findings.sections.push_back(std::move(section));
    }
    if (!is_ticked(item->child(part))) chapter.findings.notes.clear();
    if (!is_ticked(item->child(part + 1))) {
      chapter.findings.method.clear();
      chapter.facts.clear();
    }
  }
  return chapters;
}

}  // namespace assay::ui
