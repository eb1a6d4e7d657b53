#include "ui/data/step_dialog.h"

#include <QtWidgets>

#include "core/prepare/expression.h"
#include "core/prepare/suggest.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

bool has_expression(const Step& step) {
  return std::ranges::count(step_kind(step.kind).fields, "expression", &Field::key) > 0;
}

/// The last column that the step added or changed, unless it changed them all.
std::optional<int> changed_column(const Table& before, const Table& after) {
  if (before.rows() != after.rows()) return std::nullopt;
  for (std::size_t i = after.columns().size(); i-- > 0;) {
    const Column* earlier = before.find(after.columns()[i].name());
    if (!earlier || *earlier != after.columns()[i]) return static_cast<int>(i);
  }
  return std::nullopt;
}

}  // namespace

StepDialog::StepDialog(Dataset dataset, Step step, std::optional<std::size_t> replacing,
                       const std::vector<NamedTable>& in_project, QWidget* parent)
    : PreviewDialog(replacing ? tr("Apply") : tr("Add step"), has_expression(step) ? 460 : 300, parent),
      dataset_(std::move(dataset)),
      step_(std::move(step)),
      is_new_(!replacing),
      typing_(new QTimer(this)) {
  const StepKind& kind = step_kind(step_.kind);
  setWindowTitle(qt(kind.title));
  parts().panel->insertWidget(0, with_role(plain_label(qt(kind.title)), "headline"));
  parts().panel->insertWidget(1, with_role(plain_label(qt(kind.help)), "muted"));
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
  if (kind.others != OtherTables::None) add_table_chooser(in_project);
  if (kind.others == OtherTables::Several && is_new_ && !dataset_.steps.empty()) add_placing();
  if (has_expression(step_)) add_column_inserter();
  const auto unfilled = std::ranges::find_if(kind.fields, [&](const Field& field) {
    return is_shown(field, kind.fields, step_.settings) && is_empty(current_value(field, step_.settings));
  });
  (unfilled == kind.fields.end() ? parts().confirm : parts().form->findChild<QWidget*>(qt(unfilled->key)))->setFocus();
}

void StepDialog::add_table_chooser(const std::vector<NamedTable>& in_project) {
  const OtherTables wanted = step_kind(step_.kind).others;
  auto* chooser = new TableChooser(wanted, dataset_.source, step_.others, in_project);
  parts().panel->insertWidget(2, chooser);
  connect(chooser, &TableChooser::changed, this, [this, chooser, wanted] {
    step_.others = chooser->chosen();
    if (wanted == OtherTables::One) {
      step_.settings = suggested_keys((before_ ? *before_ : dataset_).table, step_.others.front().table);
    }
    show_form();
    preview();
  });
}

/// Another month's file should go through the same steps as the first.
void StepDialog::add_placing() {
  auto* first = new QCheckBox(tr("Before the other steps"));
  first->setToolTip(tooltip_text(tr("The new rows then go through the same filters and derived columns.")));
  parts().panel->insertWidget(3, first);
  connect(first, &QCheckBox::toggled, this, [this](bool is_first) {
    const auto other = std::ranges::find_if(dataset_.steps, [&](const Step& step) { return step.kind != step_.kind; });
    go_to_place(is_first ? static_cast<std::size_t>(other - dataset_.steps.begin()) : dataset_.steps.size());
  });
  first->setChecked(true);
}

void StepDialog::add_column_inserter() {
  auto* button = new QPushButton(tr("Insert a column"));
  button->setAutoDefault(false);
  button->setMinimumWidth(150);
  auto* menu = new QMenu(button);
  menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
  button->setMenu(menu);
  parts().panel->insertWidget(3, button, 0, Qt::AlignLeft);
  parts().panel->insertWidget(
      4, with_role(plain_label(tr("Text goes in 'single quotes', and a name with spaces in \"double quotes\".\n\n"
                                  "Numbers:  + - * /  round(x, 2)  abs  sqrt  ln  min  max\n"
                                  "Tests:  = <> < >  AND  OR  IN (…)  LIKE  IS NULL\n"
                                  "Choices:  iif(test, yes, no)  coalesce(x, 0)\n"
                                  "Text:  a || b  substr(x, 1, 3)  upper  lower  replace\n"
                                  "Dates:  strftime('%Y-%m', x)  date(x, '+30 days')")),
                   "muted"));
  connect(menu, &QMenu::aboutToShow, this, [this, menu] {
    menu->clear();
    for (const std::string& name : (before_ ? *before_ : dataset_).table.names()) {
      menu->addAction(button_text(qt(name)), this, [this, name] {
        auto* line = parts().form->findChild<QLineEdit*>("expression");
        line->setFocus();
        line->insert(qt(name_in_expression(name)));
      });
    }
  });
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
  for (const Field& field : step_kind(step_.kind).fields) {
    if (field.level_of == key && step_.settings.erase(field.key) > 0) show_form();
  }
  preview();
}

Step StepDialog::step_as_typed() const {
  Step step = step_;
  for (const Field& field : step_kind(step.kind).fields) {
    const auto* line = parts().form->findChild<QLineEdit*>(qt(field.key));
    if (field.kind == FieldKind::Text && line && line->isModified())
      step.settings[field.key] = line->text().toStdString();
  }
  return step;
}

void StepDialog::preview() {
  typing_->stop();
  confirming_ = false;
  if (!before_) {
    const std::vector earlier(dataset_.steps.begin(), dataset_.steps.begin() + static_cast<std::ptrdiff_t>(place_));
    return parts().job->start([source = dataset_.source, earlier](
                                  const Progress& progress) { return prepare_dataset(source, earlier, progress); },
                              [this](Dataset before) {
                                before_ = std::move(before);
                                show_form();
                                confirming_ ? confirm() : preview();
                              });
  }
  parts().job->start([before = *before_,
                      step = step_as_typed()](const Progress& progress) { return with_step(before, step, progress); },
                     [this](Dataset after) { show_preview(std::move(after)); });
}

void StepDialog::show_preview(Dataset after) {
  parts().form->clear_refusal();
  parts().notice->hide();
  const Step& step = after.steps.back();
  parts().status->setText(step.notes.empty() ? qt(describe_step(step)) + "." : qt_list(step.notes).join(' '));
  parts().grid->show_table(after.table);
  if (const auto column = changed_column(before_->table, after.table)) parts().grid->go_to_column(*column);
  previewed_ = std::move(after);
}

void StepDialog::confirm() {
  parts().form->finish_typing();
  if (!before_) preview();
  typing_->stop();
  confirming_ = true;
  if (!before_) return;
  const std::vector later(dataset_.steps.begin() + static_cast<std::ptrdiff_t>(place_ + (is_new_ ? 0 : 1)),
                          dataset_.steps.end());
  const Step step = step_as_typed();
  const bool is_previewed = previewed_ && previewed_->steps.back().settings == step.settings &&
                            previewed_->steps.back().others == step.others;
  parts().job->start(
      [start = is_previewed ? *previewed_ : *before_, is_previewed, step, later](const Progress& progress) {
        return with_steps(is_previewed ? start : with_step(start, step, progress), later, progress);
      },
      [this](Dataset finished) {
        dataset_ = std::move(finished);
        accept();
      });
}

void StepDialog::show_problem(const Refusal& refusal) {
  const std::vector<Field>& fields = step_kind(step_.kind).fields;
  const auto blamed = std::ranges::find(fields, refusal.setting(), &Field::key);
  const bool lacks_table = step_kind(step_.kind).others != OtherTables::None && step_.others.empty();
  const bool is_unfinished =
      lacks_table || (blamed != fields.end() && is_empty(current_value(*blamed, step_as_typed().settings)));
  const bool is_mere_prompt = is_unfinished && !std::exchange(confirming_, false);
  parts().form->clear_refusal();
  parts().notice->hide();
  parts().status->setText((is_mere_prompt ? QString(refusal.what()) + " " : QString()) +
                          tr("This is the table before the step."));
  if (before_ && parts().grid->table() != before_->table) parts().grid->show_table(before_->table);
  if (is_mere_prompt) return;
  if (!refusal.remedies().empty() || !parts().form->show_refusal(refusal)) parts().notice->show_refusal(refusal);
}

void StepDialog::show_stopped() {
  confirming_ = false;
  parts().status->setText(tr("Stopped. The preview is out of date."));
}

}  // namespace assay::ui
