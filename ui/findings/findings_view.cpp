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
      one_line_headline_(with_role(plain_label(), "title")),
      summary_(plain_label()),
      actions_(new ActionRow),
      study_(new StudyCard),
      key_figures_(new KeyFigureRow),
      tabs_(new QTabBar(this)),
      section_(new SectionView),
      notes_(new QWidget) {
  headline_->setObjectName("headline");
  one_line_headline_->setWordWrap(false);
  one_line_headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  tabs_->hide();
  tabs_->setExpanding(false);
  tabs_->setAccessibleName(tr("Sections of the findings"));
  (new QVBoxLayout(notes_))->setContentsMargins(0, 0, 0, 0);

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(16, 8, 12, 12);
  layout->setSpacing(8);
  for (QWidget* part : std::initializer_list<QWidget*>{headline_, one_line_headline_, summary_, actions_, key_figures_,
                                                       section_, study_, notes_}) {
    layout->addWidget(part, part == section_ ? 1 : 0);
    part->hide();
  }
  layout->addStretch();
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);

  connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
    verticalScrollBar()->setValue(0);
    show_open_tab();
    Q_EMIT tab_opened(tab);
  });
  connect(section_, &SectionView::pin_requested, this, &FindingsView::pin_requested);
  connect(actions_, &ActionRow::action_triggered, this, &FindingsView::action_triggered);
  connect(study_, &StudyCard::action_triggered, this, &FindingsView::action_triggered);
  connect(section_, &SectionView::view_changed, this, &FindingsView::view_changed);
  connect(section_, &SectionView::action_triggered, this, &FindingsView::action_triggered);
  connect(section_, &SectionView::look_changed, this, [this](const std::string& id, const FigureLook& look) {
    looks_[id] = look;
    Q_EMIT look_changed(id, look);
  });
}

void FindingsView::offer_pins() { section_->offer_pins(); }

void FindingsView::lead_with_study(const QString& title) {
  study_->setAccessibleName(title);
  auto* layout = static_cast<QVBoxLayout*>(widget()->layout());
  layout->removeWidget(study_);
  layout->insertWidget(layout->indexOf(section_), study_);
}

void FindingsView::show_findings(Findings findings, const FigureLooks& looks, const Table& table, PlaceFinder places) {
  findings_ = std::move(findings);
  looks_ = looks;
  rows_ = {table, std::move(places)};
  study_->show_premises(findings_.study);
  show_tabs();
  show_open_tab();
}

void FindingsView::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  place_tabs();
  show_answer();
}

void FindingsView::place_tabs() {
  const int room = tabs_->isHidden() ? 0 : tabs_->sizeHint().height();
  if (viewportMargins().top() != room) setViewportMargins(0, room, 0, 0);
  tabs_->setGeometry(6, 0, viewport()->width() - 6, room);
}

void FindingsView::show_answer() {
  const bool is_whole = open_tab() <= 0;
  const QString headline = qt(findings_.headline);
  headline_->setText(headline);
  headline_->setVisible(is_whole && !headline.isEmpty());
  one_line_headline_->ensurePolished();
  one_line_headline_->setText(
      one_line_headline_->fontMetrics().elidedText(headline, Qt::ElideRight, viewport()->width() - 32));
  one_line_headline_->setToolTip(tooltip_text(headline));
  one_line_headline_->setVisible(!is_whole && !headline.isEmpty());
  summary_->setText(qt(joined(findings_.summary, " ")));
  summary_->setVisible(is_whole && !findings_.summary.empty());
  actions_->show_actions(is_whole ? findings_.actions : std::vector<Action>());
  key_figures_->show_figures(is_whole ? findings_.key_figures : std::vector<KeyFigure>());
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
  place_tabs();
}

void FindingsView::show_open_tab() {
  const auto open = static_cast<std::size_t>(tabs_->currentIndex());
  const bool is_section = open < findings_.sections.size();
  show_answer();
  if (is_section) section_->show_section(findings_.sections[open], looks_, rows_);
  section_->setVisible(is_section);

  // The study and the caveats stand under the first tab too, where no reader can miss them.
  study_->setVisible((!is_section || open == 0) && !findings_.study.empty());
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
