#include "ui/window/settings_panel.h"

#include <QtWidgets>

#include "core/catalogue/catalogue.h"
#include "core/project/scoring.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

Field table_field(const Project& project, ItemId chosen) {
  Field field{.key = "data-table",
              .label = SettingsPanel::tr("Table").toStdString(),
              .help = SettingsPanel::tr("The table that this analysis runs on.").toStdString(),
              .kind = FieldKind::Choice,
              .initial = std::to_string(chosen)};
  for (const ProjectTable& table : project.tables) field.choices.push_back({std::to_string(table.id), table.name});
  return field;
}

}  // namespace

SettingsPanel::SettingsPanel(Document& document, Runner& runner, QWidget* parent)
    : QFrame(parent),
      document_(document),
      runner_(runner),
      scroll_(new QScrollArea),
      title_(with_role(plain_label(), "title")),
      table_choice_(new SettingsForm),
      form_(new SettingsForm),
      comment_(new QPlainTextEdit),
      score_(new QPushButton(tr("Score another table…"))),
      run_(with_role(new QPushButton(tr("Run")), "primary")) {
  with_role(this, "panel");
  form_->setObjectName("settings");
  run_->setAutoDefault(true);
  setFocusProxy(run_);
  score_->setToolTip(tooltip_text(tr("Apply this model to the rows of another file, and save their scores.")));
  comment_->setPlaceholderText(tr("Your own notes, for the report"));
  comment_->setAccessibleName(comment_->placeholderText());
  comment_->setTabChangesFocus(true);
  comment_->setUndoRedoEnabled(false);
  comment_->setFixedHeight(4 * fontMetrics().height());

  auto* content = with_role(new QFrame, "panel");
  auto* stack = new QVBoxLayout(content);
  stack->setContentsMargins(12, 12, 12, 4);
  stack->setSpacing(10);
  add_widgets(stack, {title_, table_choice_, form_});
  stack->addStretch(1);
  stack->addWidget(comment_);
  scroll_->setWidget(content);
  scroll_->setWidgetResizable(true);
  scroll_->setFrameShape(QFrame::NoFrame);
  scroll_->setFocusPolicy(Qt::NoFocus);

  auto* buttons = new QVBoxLayout;
  buttons->setContentsMargins(12, 6, 12, 10);
  buttons->setSpacing(6);
  buttons->addWidget(score_);
  buttons->addWidget(run_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(scroll_, 1);
  layout->addLayout(buttons);

  connect(run_, &QPushButton::clicked, this, &SettingsPanel::run);
  connect(score_, &QPushButton::clicked, this, &SettingsPanel::score_requested);
  connect(form_, &SettingsForm::changed, this,
          [this](const std::string& key, const Value& value) { runner_.change_settings(id_, {{key, value}}); });
  connect(table_choice_, &SettingsForm::changed, this, [this](const std::string& /*key*/, const Value& value) {
    runner_.change_table(id_, std::stoi(std::get<std::string>(value)));
  });
  connect(comment_, &QPlainTextEdit::textChanged, this, [this] {
    document_.edit_analysis(
        id_, tr("Write notes"),
        [this](Analysis& analysis) { analysis.comment = comment_->toPlainText().toStdString(); },
        Document::Gesture::Continuing);
  });
}

void SettingsPanel::show_analysis(const Analysis& analysis) {
  if (std::exchange(id_, analysis.id) != analysis.id) scroll_->verticalScrollBar()->setValue(0);
  const Project& project = document_.project();
  const AnalysisKind& kind = analysis_kind(analysis.kind);
  title_->setText(qt(kind.question));
  table_choice_->show_settings({table_field(project, analysis.table)}, {});
  table_choice_->setVisible(project.tables.size() > 1);
  form_->show_settings(kind.settings, analysis.settings, project.find_table(analysis.table)->data.table);
  score_->setVisible(can_score(analysis));
  if (comment_->toPlainText() != qt(analysis.comment)) {
    const QSignalBlocker quiet(comment_);
    comment_->setPlainText(qt(analysis.comment));
  }
}

void SettingsPanel::show_state(const RunState& state) {
  run_->setText(state.running ? tr("Restart") : tr("Run"));
  // A question with remedies is asked once, over the findings; a plain fault also stands beside its field.
  if (state.refusal && state.refusal->remedies().empty()) {
    form_->show_refusal(*state.refusal);
  } else {
    form_->clear_refusal();
  }
}

void SettingsPanel::run() {
  finish_typing(*form_);
  runner_.run(id_);
}

}  // namespace assay::ui
