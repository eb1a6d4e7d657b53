#include "ui/window/analysis_page.h"

#include <QtWidgets>

#include "core/analysis/view_rules.h"
#include "core/catalogue/catalogue.h"
#include "core/project/presentation.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/findings/findings_view.h"
#include "ui/forms/refusal_notice.h"
#include "ui/window/progress_card.h"
#include "ui/window/settings_panel.h"

namespace assay::ui {

AnalysisPage::AnalysisPage(Document& document, Runner& runner, QWidget* parent)
    : QSplitter(parent),
      document_(document),
      runner_(runner),
      progress_(new ProgressCard),
      refusal_(new RefusalNotice),
      stale_(new RefusalNotice),
      question_(with_role(plain_label(), "headline")),
      invitation_(make_invitation()),
      findings_(new FindingsView),
      panel_(new SettingsPanel(document, runner)) {
  refusal_->setObjectName("refusal");
  stale_->setObjectName("stale");
  findings_->setObjectName("findings");
  auto* notices = new QVBoxLayout;
  notices->setContentsMargins(16, 6, 12, 0);
  notices->setSpacing(6);
  add_widgets(notices, {progress_, refusal_, stale_});
  auto* centre = new QWidget;
  auto* layout = new QVBoxLayout(centre);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(notices);
  layout->addWidget(invitation_, 1);
  layout->addWidget(findings_, 1);
  layout->addStretch();

  addWidget(centre);
  addWidget(panel_);
  setHandleWidth(1);
  setChildrenCollapsible(false);
  setStretchFactor(0, 1);
  setSizes({900, 270});
  panel_->setMinimumWidth(240);

  connect_findings();
  connect(&document, &Document::about_to_be_replaced, this, [this] { open_tabs_.clear(); });
  connect(&runner, &Runner::state_changed, this, &AnalysisPage::show_state);
  connect(progress_, &ProgressCard::cancel_requested, this, [this] { runner_.cancel(id_); });
  connect(panel_, &SettingsPanel::score_requested, this, [this] { Q_EMIT score_requested(id_); });
  connect(panel_, &SettingsPanel::action_triggered, this, &AnalysisPage::act);
  connect(stale_, &RefusalNotice::remedy_chosen, this, &AnalysisPage::run);
  connect(refusal_, &RefusalNotice::remedy_chosen, this,
          [this](const Values& changes) { act({.kind = ActionKind::Rerun, .changes = changes}); });
  connect(&describing_, &Job::failed, refusal_, &RefusalNotice::show_refusal);
}

QWidget* AnalysisPage::make_invitation() {
  QLabel* advice = with_role(plain_label(tr("Assay has guessed the role of each column. Check them in the settings, "
                                            "then press Run. The findings will appear here.")),
                             "muted");
  auto* invitation = new QWidget;
  auto* layout = new QVBoxLayout(invitation);
  layout->setContentsMargins(80, 0, 80, 40);
  layout->addStretch();
  for (QLabel* label : {question_, advice}) {
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(label);
  }
  layout->addStretch();
  return invitation;
}

void AnalysisPage::connect_findings() {
  findings_->offer_pins();
  connect(findings_, &FindingsView::pin_requested, this,
          [this](const std::string& part) { Q_EMIT pin_requested(id_, part); });
  connect(findings_, &FindingsView::tab_opened, this, [this](int tab) {
    open_tabs_[id_] = tab;
    Q_EMIT tab_opened();
  });
  connect(findings_, &FindingsView::action_triggered, this, &AnalysisPage::act);
  connect(findings_, &FindingsView::view_changed, this,
          [this](const std::string& key, const Value& value, bool finished) {
            document_.edit_analysis(
                id_, tr("Adjust the view"),
                [&](Analysis& analysis) {
                  analysis.view =
                      with_view_change(analysis.run ? analysis.run->result.get() : nullptr, analysis.view, key, value);
                },
                finished ? Document::Gesture::Finished : Document::Gesture::Continuing);
          });
  connect(findings_, &FindingsView::look_changed, this, [this](const std::string& figure, const FigureLook& look) {
    described_.looks[figure] = look;
    document_.edit_analysis(id_, tr("Adjust a plot"), [&](Analysis& analysis) { analysis.looks[figure] = look; });
  });
}

void AnalysisPage::show_analysis(ItemId id) {
  const Analysis* analysis = document_.project().find_analysis(id);
  if (std::exchange(id_, id) != id || !analysis || !analysis->run) {
    describing_.cancel();
    described_ = {};
    findings_->show_findings({});
  }
  if (!analysis) return;
  question_->setText(qt(analysis_kind(analysis->kind).question));
  panel_->show_analysis(*analysis);
  show_state();
  describe();
}

void AnalysisPage::show_state() {
  const Analysis* analysis = document_.project().find_analysis(id_);
  if (!analysis) return;
  const RunState& state = runner_.state(id_);
  // A live analysis is over too soon for either notice to be read.
  const bool is_live = analysis_kind(analysis->kind).is_live;
  progress_->show_state(is_live && analysis->run ? RunState() : state);
  findings_->setCursor(state.running && is_live ? Qt::BusyCursor : Qt::ArrowCursor);
  panel_->show_state(state);
  refusal_->setVisible(state.refusal.has_value());
  if (state.refusal) refusal_->show_refusal(*state.refusal);

  const Staleness staleness = document_.project().staleness(id_);
  stale_->setVisible((is_live ? staleness == Staleness::InputOutOfDate : staleness != Staleness::Fresh) &&
                     !state.running);
  if (!stale_->isHidden()) {
    const QString why = tr("Out of date: %1.").arg(qt(staleness_cause(staleness)));
    const auto remedies = state.refusal ? std::vector<Remedy>() : std::vector<Remedy>{{tr("Run again").toStdString()}};
    stale_->show_refusal(Refusal(why.toStdString(), {}, remedies));
  }
  invitation_->setVisible(!analysis->run && !state.running && !state.refusal && !is_live);
  findings_->setVisible(analysis->run && !(is_live && state.refusal));
}

void AnalysisPage::describe() {
  // Work in hand is let finish, so that a drag shows its progress however fast it goes.
  const Analysis* analysis = document_.project().find_analysis(id_);
  if (!analysis || !analysis->run || describing_.is_running()) return;
  const Subject subject{analysis->run->result, analysis->view, analysis->looks, document_.project().currency};
  if (std::exchange(described_, subject) == subject) return;
  describing_.start([run = *analysis->run, view = subject.view](const Progress&) { return findings_of(run, view); },
                    [this, subject, table = analysis->run->data.table](Findings findings) {
                      const auto places = [subject, table](const std::string& figure) {
                        return subject.result->places(figure, table, subject.view);
                      };
                      const bool was_empty = findings_->open_tab() < 0;
                      findings_->show_findings(std::move(findings), described_.looks, table, places);
                      if (was_empty) findings_->set_open_tab(open_tabs_[id_]);
                      describe();
                    });
}

void AnalysisPage::act(const Action& action) {
  switch (action.kind) {
    case ActionKind::SetView:
      return document_.edit_analysis(id_, tr("Adjust the view"), [&](Analysis& analysis) {
        analysis.view = changed(analysis.view, action.changes);
      });
    case ActionKind::Rerun:
      return runner_.rerun_with(id_, action.changes);
    case ActionKind::Start:
      return runner_.follow_up(*document_.project().find_analysis(id_), action);
    case ActionKind::AddStep:
      Q_EMIT step_requested(document_.project().find_analysis(id_)->table(), action);
      return;
    case ActionKind::Export:
      Q_EMIT export_requested(id_, action);
  }
}

void AnalysisPage::run() { panel_->run(); }

void AnalysisPage::focus_run() { panel_->setFocus(); }

void AnalysisPage::show_settings(bool shown) { panel_->setVisible(shown); }

}  // namespace assay::ui
