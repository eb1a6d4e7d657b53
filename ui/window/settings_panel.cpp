#include "ui/window/settings_panel.h"

#include <QtWidgets>

#include "core/base/currency.h"
#include "core/base/wording.h"
#include "core/catalogue/catalogue.h"
#include "core/project/scoring.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/builder/builder.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

/// A role's field and value are both there only where there is a choice to make.
std::pair<std::vector<Field>, Values> input_form(const Project& project, const Analysis& analysis) {
  std::vector<Field> fields;
  Values values;
  for (const InputRole& role : analysis_kind(analysis.kind).inputs) {
    Field field{
        .key = role.key, .label = role.label, .help = role.help, .kind = FieldKind::Choice, .required = role.required};
    for (const ItemId id : project.candidates(analysis.id, role)) {
      field.choices.push_back({std::to_string(id), project.name_of(id)});
    }
    const ItemId input = input_of(analysis.inputs, role.key);
    if (field.choices.size() == (role.required && input != 0 ? 1 : 0)) continue;
    if (input != 0) values[role.key] = std::to_string(input);
    fields.push_back(std::move(field));
  }
  return {fields, values};
}

/// Those that an input chooses, or else those of the model, while it is up to date.
Names columns_in_use(const Project& project, const Analysis& analysis) {
  for (const auto& [role, input] : project.outputs_of(analysis.inputs)) {
    if (Names chosen = input.result ? input.result->chosen_columns(input.decisions) : Names(); !chosen.empty())
      return chosen;
  }
  return analysis.run && project.staleness(analysis.id) == Staleness::Fresh ? analysis.run->result->inputs() : Names();
}

bool takes_amounts(const AnalysisKind& kind, const Run& run) {
  // A model has costs only where it decides, which that of a number does not.
  if (kind.key == "boost") return !run.result->decision_summary(run.data.table, {}).empty();
  return std::ranges::any_of(kind.view, [&](const Field& field) {
    return contains(kind.decisions, field.key) && (field.kind == FieldKind::Number || field.kind == FieldKind::Amounts);
  });
}

}  // namespace

SettingsPanel::SettingsPanel(Document& document, Runner& runner, QWidget* parent)
    : QFrame(parent),
      document_(document),
      runner_(runner),
      scroll_(new QScrollArea),
      title_(with_role(plain_label(), "title")),
      inputs_(new SettingsForm),
      columns_in_use_(with_role(plain_label(), "muted")),
      form_(new SettingsForm),
      builder_(new Builder),
      currency_(new SettingsForm),
      comment_(new QPlainTextEdit),
      score_(new QPushButton(tr("Score another table…"))),
      run_(with_role(new QPushButton(tr("Run")), "primary")) {
  with_role(this, "panel");
  form_->setObjectName("settings");
  columns_in_use_->setObjectName("columns-in-use");
  run_->setAutoDefault(true);
  score_->setToolTip(tooltip_text(tr("Apply this model to the rows of another table or a file.")));
  comment_->setPlaceholderText(tr("Your own notes, for the report"));
  comment_->setAccessibleName(comment_->placeholderText());
  comment_->setTabChangesFocus(true);
  comment_->setUndoRedoEnabled(false);
  comment_->setFixedHeight(4 * fontMetrics().height());

  auto* content = with_role(new QFrame, "panel");
  auto* stack = new QVBoxLayout(content);
  stack->setContentsMargins(12, 12, 12, 4);
  stack->setSpacing(10);
  add_widgets(stack, {title_, inputs_, form_, builder_, columns_in_use_});
  stack->addStretch(1);
  add_widgets(stack, {currency_, comment_});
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
  connect(builder_, &Builder::changed, this, [this](const Values& changes) { runner_.change_settings(id_, changes); });
  connect(builder_, &Builder::step_requested, this, &SettingsPanel::action_triggered);
  connect(inputs_, &SettingsForm::changed, this, [this](const std::string& key, const Value& value) {
    const std::vector<InputRole>& roles = analysis_kind(document_.project().find_analysis(id_)->kind).inputs;
    runner_.change_input(id_, *std::ranges::find(roles, key, &InputRole::key),
                         qt(value_of<std::string>(value)).toInt());
  });
  connect(currency_, &SettingsForm::changed, this, [this](const std::string& /*key*/, const Value& symbol) {
    document_.edit(tr("Change the currency"),
                   [&](Project& project) { project.currency = value_of<std::string>(symbol); });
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
  const auto [roles, inputs] = input_form(project, analysis);
  inputs_->show_settings(roles, inputs);
  inputs_->setVisible(!roles.empty());

  const Names columns = columns_in_use(project, analysis);
  columns_in_use_->setText(
      tr("Uses %1: %2.").arg(qt(counted(columns.size(), "column")), qt(list_in_words(columns, 8))));
  columns_in_use_->setToolTip(tooltip_text(qt(list_in_words(columns, 200))));
  columns_in_use_->setVisible(!columns.empty());

  const auto filled = std::views::keys(analysis.inputs);
  const Table table = project.output_of(analysis.table()).table;
  const bool is_built = explore::has_builder(kind.key);
  form_->show_settings(is_built ? std::vector<Field>() : kind.applicable_settings({filled.begin(), filled.end()}),
                       analysis.settings, table);
  if (is_built) builder_->show_settings(kind.key, analysis.settings, table);
  builder_->setVisible(is_built);
  form_->setVisible(!is_built);
  title_->setVisible(!is_built);
  setFocusProxy(is_built ? static_cast<QWidget*>(builder_) : run_);
  currency_->show_settings({currency_field()}, {{currency_field().key, project.currency}});
  currency_->setVisible(analysis.run && takes_amounts(kind, *analysis.run));
  score_->setVisible(can_score(analysis));
  run_->setVisible(!kind.is_live);
  // Once there is a result, the main button is the tab's own.
  const bool needs_run = !analysis.run || project.staleness(analysis.id) != Staleness::Fresh;
  if (run_->property("role").toBool() != needs_run) run_->style()->polish(with_role(run_, needs_run ? "primary" : ""));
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
