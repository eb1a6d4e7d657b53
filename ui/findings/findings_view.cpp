#include "ui/findings/findings_view.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/findings/action_row.h"
#include "ui/findings/key_figure_row.h"
#include "ui/findings/section_view.h"
#include "ui/findings/study_card.h"

namespace assay::ui {

FindingsView::FindingsView(QWidget* parent)
    : QScrollArea(parent),
      headline_(with_role(plain_label(), "headline")),
      summary_(plain_label()),
      actions_(new ActionRow),
      study_(new StudyCard),
      key_figures_(new KeyFigureRow),
      tabs_(new QTabBar),
      section_(new SectionView),
      notes_(new QWidget) {
  headline_->setObjectName("headline");
  tabs_->setExpanding(false);
  tabs_->setAccessibleName(tr("Sections of the findings"));
  (new QVBoxLayout(notes_))->setContentsMargins(0, 0, 0, 0);

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(16, 12, 12, 16);
  layout->setSpacing(8);
  for (QWidget* part :
       std::initializer_list<QWidget*>{headline_, summary_, actions_, study_, key_figures_, tabs_, section_, notes_}) {
    layout->addWidget(part);
    part->hide();
  }
  layout->addStretch(1);
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);

  connect(tabs_, &QTabBar::currentChanged, this, &FindingsView::show_open_tab);
  connect(actions_, &ActionRow::action_triggered, this, &FindingsView::action_triggered);
  connect(study_, &StudyCard::action_triggered, this, &FindingsView::action_triggered);
  connect(section_, &SectionView::view_changed, this, &FindingsView::view_changed);
  connect(section_, &SectionView::action_triggered, this, &FindingsView::action_triggered);
  connect(section_, &SectionView::look_changed, this, [this](const std::string& id, const FigureLook& look) {
    looks_[id] = look;
    Q_EMIT look_changed(id, look);
  });
}

void FindingsView::show_findings(Findings findings, const FigureLooks& looks, const Table& table) {
  findings_ = std::move(findings);
  looks_ = looks;
  table_ = table;
  headline_->setText(qt(findings_.headline));
  headline_->setVisible(!findings_.headline.empty());
  summary_->setText(qt(joined(findings_.summary, " ")));
  summary_->setVisible(!findings_.summary.empty());
  actions_->show_actions(findings_.actions);
  study_->show_premises(findings_.study);
  study_->setVisible(!findings_.study.empty());
  key_figures_->show_figures(findings_.key_figures);
  show_tabs();
  show_open_tab();
}

int FindingsView::open_tab() const { return tabs_->currentIndex(); }

void FindingsView::set_open_tab(int tab) { tabs_->setCurrentIndex(tab); }

void FindingsView::show_tabs() {
  QStringList titles;
  for (const Section& section : findings_.sections) titles.append(button_text(qt(section.title)));
  if (const std::size_t count = findings_.caveats.size() + findings_.notes.size(); count > 0) {
    titles.append(tr("Notes (%1)").arg(count));
  } else if (!findings_.method.empty()) {
    titles.append(tr("Notes"));
  }

  const QSignalBlocker quiet(tabs_);
  // The open tab stays open, unless the findings now lead with another.
  const bool same_lead = titles.value(0) == tabs_->tabText(0);
  const qsizetype still_open = same_lead ? titles.indexOf(tabs_->tabText(tabs_->currentIndex())) : 0;
  while (tabs_->count() > titles.size()) tabs_->removeTab(tabs_->count() - 1);
  while (tabs_->count() < titles.size()) tabs_->addTab({});
  for (int i = 0; i < tabs_->count(); ++i) tabs_->setTabText(i, titles[i]);
  tabs_->setCurrentIndex(std::max(0, static_cast<int>(still_open)));
  tabs_->setVisible(titles.size() > 1);
}

void FindingsView::show_open_tab() {
  const auto open = static_cast<std::size_t>(tabs_->currentIndex());
  const bool is_section = open < findings_.sections.size();
  if (is_section) section_->show_section(findings_.sections[open], looks_, table_);
  section_->setVisible(is_section);

  // Caveats stand under the first tab too, where no reader can miss them.
  clear_layout(notes_->layout());
  if (!is_section || open == 0) add_notes(tr("Keep in mind"), findings_.caveats);
  if (!is_section) {
    add_notes(tr("What Assay did with the data"), findings_.notes);
    add_notes(tr("Method"), findings_.method);
  }
  notes_->setVisible(notes_->layout()->count() > 0);
}

void FindingsView::add_notes(const QString& title, const Names& sentences) {
  if (sentences.empty()) return;
  auto* card = with_role(new QFrame, "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(12, 10, 12, 10);
  layout->addWidget(with_role(plain_label(title), "title"));
  for (const std::string& sentence : sentences) layout->addWidget(plain_label(qt(sentence)));
  notes_->layout()->addWidget(card);
  card->show();
}

}  // namespace assay::ui
