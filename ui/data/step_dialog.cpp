#include "ui/data/step_dialog.h"

#include <QtWidgets>

#include "core/prepare/suggest.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/expression_help.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

bool has_expression(const Step& step) { return contains(step_kind(step.kind).fields, "expression", &Field::key); }

QString confirm_label(const Step& step, bool is_edit) {
  if (is_edit) return StepDialog::tr("Apply");
  return step_kind(step.kind).name_result ? StepDialog::tr("Make the table") : StepDialog::tr("Add step");
}

/// The last column that a step added or changed, unless it changed the rows.
std::optional<std::string> changed_column(const Table& before, const Table& after) {
  if (before.rows() != after.rows()) return std::nullopt;
  for (auto column = after.columns().rbegin(); column != after.columns().rend(); ++column) {
    const Column* earlier = before.find(column->name());
    if (!earlier || *earlier != *column) return column->name();
  }
  return std::nullopt;
}

/// The column that a step works on, or nothing.
std::string subject_of(const Step& step) {
  const std::vector<Field>& fields = step_kind(step.kind).fields;
  const auto first = std::ranges::find(fields, FieldKind::Column, &Field::kind);
  return first == fields.end() ? "" : value_of<std::string>(step.settings, first->key);
}

/// Steps that turn a join's “Name 2” into “Genre Name”. The join itself must number, as saved projects rely on that.
std::vector<Step> renamings_after_join(const Dataset& joined) {
  const Step& step = joined.steps.back();
  if (step.kind != "join" || step.others.empty()) return {};
  const OtherTable& other = step.others.front();
  const std::string stem = other.name.substr(0, other.name.find('.'));
  std::vector<Step> renamings;
  for (const std::string& numbered : value_of<Names>(step.learned, "names")) {
    const std::string original = numbered.substr(0, numbered.rfind(' '));
    const std::string wanted = stem + " " + original;
    if (other.source.table.find(numbered) || !other.source.table.find(original) || joined.table.find(wanted)) continue;
    renamings.push_back({.kind = "rename", .settings = {{"column", numbered}, {"name", wanted}}});
  }
  return renamings;
}

}  // namespace

StepDialog::StepDialog(Dataset dataset, Step step, std::optional<std::size_t> replacing,
                       const std::vector<OtherTable>& in_project, QWidget* parent)
    : PreviewDialog(confirm_label(step, replacing.has_value()), /*panel_width=*/has_expression(step) ? 460 : 300,
                    parent),
      dataset_(std::move(dataset)),
      step_(std::move(step)),
      is_new_(!replacing),
      typing_(new QTimer(this)) {
  setWindowTitle(qt(kind().title));
  add_above_form(with_role(plain_label(qt(kind().title)), "headline"));
  add_above_form(with_role(plain_label(qt(kind().help)), "muted"));
  typing_->setSingleShot(true);
  typing_->setInterval(400);
  show_form();

  connect(typing_, &QTimer::timeout, this, &StepDialog::preview);
  connect(this, &QDialog::finished, typing_, &QTimer::stop);
  for (const QLineEdit* line : parts().form->findChildren<QLineEdit*>()) {
    connect(line, &QLineEdit::textEdited, typing_, qOverload<>(&QTimer::start));
  }
  connect(parts().form, &SettingsForm::changed, this, &StepDialog::take_edit);
  connect(parts().confirm, &QPushButton::clicked, this, &StepDialog::confirm);
  connect(parts().job, &Job::failed, this, &StepDialog::show_problem);
  connect(parts().notice, &RefusalNotice::remedy_chosen, this, [this](const Values& changes) {
    step_.settings = changed(step_.settings, changes);
    show_form();
    preview();
  });

  go_to_place(replacing.value_or(dataset_.steps.size()));
  if (kind().others != OtherTables::None) add_table_chooser(in_project);
  if (kind().others == OtherTables::Several && is_new_ && !dataset_.steps.empty()) add_placing();
  if (has_expression(step_)) {
    auto* line = parts().form->findChild<QLineEdit*>("expression");
    add_below_form(expression_help(line, [this] { return table_before().names(); }));
  }
  if (step_.kind == "order") add_level_list();
  focus_first_gap();
}

void StepDialog::focus_first_gap() {
  if (lacks_table()) return findChild<TableChooser*>()->setFocus();
  for (const Field& field : kind().fields) {
    if (!field.advanced && is_shown(field, kind().fields, step_.settings) &&
        is_empty(current_value(field, step_.settings))) {
      return parts().form->findChild<QWidget*>(qt(field.key))->setFocus();
    }
  }
  parts().confirm->setFocus();
}

void StepDialog::add_table_chooser(const std::vector<OtherTable>& in_project) {
  auto* chooser = new TableChooser(kind().others, dataset_.source, step_.others, in_project);
  add_above_form(chooser);
  connect(chooser, &TableChooser::changed, this, [this, chooser] {
    step_.others = chooser->chosen();
    if (kind().others == OtherTables::One)
      step_.settings = suggested_keys(table_before(), step_.others.front().source.table);
    show_form();
    preview();
  });
}

/// Another month's file should go through the same steps as the first.
void StepDialog::add_placing() {
  auto* first = new QCheckBox(tr("Before the other steps"));
  first->setToolTip(tooltip_text(tr("The new rows then go through the same filters and derived columns.")));
  add_above_form(first);
  connect(first, &QCheckBox::toggled, this, [this](bool is_first) {
    const auto other = std::ranges::find_if(dataset_.steps, [&](const Step& step) { return step.kind != step_.kind; });
    go_to_place(is_first ? static_cast<std::size_t>(other - dataset_.steps.begin()) : dataset_.steps.size());
  });
  first->setChecked(true);
}

void StepDialog::add_level_list() {
  levels_ = new QListWidget;
  levels_->setObjectName("levels");
  levels_->setAccessibleName(tr("Values, in their order"));
  levels_->setDragDropMode(QAbstractItemView::InternalMove);
  add_below_form(levels_);
  add_below_form(with_role(plain_label(tr("Drag the values to arrange them")), "muted"));
  connect(levels_->model(), &QAbstractItemModel::rowsMoved, this, [this] {
    Names values;
    for (int row = 0; row < levels_->count(); ++row) values.push_back(levels_->item(row)->text().toStdString());
    step_.settings = changed(step_.settings, {{"by", "list"}, {"reverse", false}, {"values", std::move(values)}});
    show_form();
    preview();
  });
}

void StepDialog::show_levels(const Table& table) {
  constexpr std::size_t most_levels = 1'000;
  const Names& levels = table.column(subject_of(step_)).levels();
  levels_->clear();
  for (const std::string& level : std::span(levels).first(std::min(levels.size(), most_levels)))
    levels_->addItem(qt(level));
}

void StepDialog::go_to_place(std::size_t place) {
  place_ = place;
  before_.reset();
  previewed_.reset();
  if (place == dataset_.steps.size()) before_ = dataset_;
  show_form();
  preview();
}

void StepDialog::show_form() {
  parts().form->show_settings(step_fields(step_), step_.settings, before_ ? before_->table : Table());
}

void StepDialog::take_edit(const std::string& key) {
  step_.settings = parts().form->values();
  for (const Field& field : kind().fields) {
    if (field.level_of == key && step_.settings.erase(field.key) > 0) show_form();
  }
  preview();
}

Step StepDialog::step_as_typed() const {
  Step step = step_;
  for (const Field& field : kind().fields) {
    const auto* line = parts().form->findChild<QLineEdit*>(qt(field.key));
    if (field.kind == FieldKind::Text && line && line->isModified()) {
      step.settings[field.key] = line->text().toStdString();
    }
  }
  return step;
}

void StepDialog::preview() {
  typing_->stop();
  confirming_ = false;
  if (!before_) return prepare_before();
  parts().job->start([before = *before_,
                      step = step_as_typed()](const Progress& progress) { return with_step(before, step, progress); },
                     [this](Dataset after) { show_preview(std::move(after)); });
}

void StepDialog::prepare_before() {
  const std::vector earlier(dataset_.steps.begin(), dataset_.steps.begin() + static_cast<std::ptrdiff_t>(place_));
  const auto prepare = [source = dataset_.source, earlier](const Progress& progress) {
    return prepare_dataset(source, earlier, progress);
  };
  parts().job->start(prepare, [this](Dataset before) {
    before_ = std::move(before);
    show_form();
    if (confirming_) return confirm();
    preview();
  });
}

void StepDialog::show_preview(Dataset after) {
  parts().form->clear_refusal();
  parts().notice->hide();
  Names notes = after.steps.back().notes;
  if (is_new_) {
    for (const Step& renaming : renamings_after_join(after))
      notes.push_back(tr("Next step: %1.").arg(qt(describe_step(renaming))).toStdString());
  }
  parts().status->setText(notes.empty() ? tr("This is the table after the step.") : qt_list(notes).join(' '));
  show_table(after.table);
  if (levels_) show_levels(after.table);
  previewed_ = std::move(after);
}

void StepDialog::show_table(const Table& table) {
  if (parts().grid->table() != table) parts().grid->show_table(table);
  const Column* column = table.find(changed_column(before_->table, table).value_or(subject_of(step_)));
  if (column) parts().grid->go_to_column(static_cast<int>(column - table.columns().data()));
}

void StepDialog::confirm() {
  finish_typing(*parts().form);
  typing_->stop();
  confirming_ = true;
  if (!before_) return prepare_before();
  const std::vector later(dataset_.steps.begin() + static_cast<std::ptrdiff_t>(place_ + (is_new_ ? 0 : 1)),
                          dataset_.steps.end());
  const Step step = step_as_typed();
  const bool is_previewed = previewed_ && previewed_->steps.back().settings == step.settings &&
                            previewed_->steps.back().others == step.others;
  parts().job->start(
      [start = is_previewed ? *previewed_ : *before_, is_previewed, is_new = is_new_, step,
       later](const Progress& progress) {
        const Dataset after = is_previewed ? start : with_step(start, step, progress);
        return with_steps(is_new ? with_steps(after, renamings_after_join(after), progress) : after, later, progress);
      },
      [this](Dataset finished) {
        dataset_ = std::move(finished);
        accept();
      });
}

void StepDialog::show_problem(const Refusal& refusal) {
  const auto blamed = std::ranges::find(kind().fields, refusal.setting(), &Field::key);
  const bool lacks_value = blamed != kind().fields.end() && is_empty(current_value(*blamed, step_as_typed().settings));
  const bool is_being_typed =
      has_expression(step_) && is_expression_unfinished(*parts().form->findChild<QLineEdit*>("expression"));
  // What is only not filled in yet is no error, until the user asks to go ahead.
  const bool is_mere_prompt = (lacks_table() || lacks_value || is_being_typed) && !confirming_;
  confirming_ = false;
  parts().form->clear_refusal();
  parts().notice->hide();
  parts().status->setText((is_mere_prompt ? QString(refusal.what()) + " " : QString()) +
                          tr("This is the table before the step."));
  if (before_) show_table(before_->table);
  if (is_mere_prompt) return;
  if (!refusal.remedies().empty() || !parts().form->show_refusal(refusal)) parts().notice->show_refusal(refusal);
}

void StepDialog::show_stopped() {
  confirming_ = false;
  parts().status->setText(tr("Stopped. The preview is out of date."));
}

}  // namespace assay::ui
