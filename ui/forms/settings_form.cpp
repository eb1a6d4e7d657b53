#include "ui/forms/settings_form.h"

#include <QtWidgets>

#include "ui/common/flow_layout.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/forms/field_choices.h"
#include "ui/forms/field_editor.h"

namespace assay::ui {
namespace {

constexpr int width_of_field_across = 140;
constexpr int width_of_number_across = 104;

bool need_same_editors(const std::vector<Field>& some, const std::vector<Field>& others) {
  return std::ranges::equal(some, others, [](const Field& one, const Field& other) {
    return std::tie(one.key, one.kind, one.label, one.help) == std::tie(other.key, other.kind, other.label, other.help);
  });
}

QLayout* lines_layout(SettingsForm::Flow flow) {
  QLayout* layout = flow == SettingsForm::Flow::Down ? static_cast<QLayout*>(new QVBoxLayout) : new FlowLayout;
  layout->setSpacing(10);
  return layout;
}

}  // namespace

SettingsForm::SettingsForm(Flow flow, QWidget* parent)
    : QWidget(parent),
      flow_(flow),
      basic_(lines_layout(flow)),
      advanced_(lines_layout(flow)),
      unfold_(with_role(new QPushButton(icon("expand"), tr("Advanced")), "quiet")) {
  unfold_->setCheckable(true);
  unfold_->setAutoDefault(false);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addLayout(basic_);
  layout->addWidget(unfold_, 0, Qt::AlignLeft);
  layout->addLayout(advanced_);
  if (flow == Flow::Down) layout->addStretch();
  unfold_->hide();
  connect(unfold_, &QPushButton::toggled, this, [this](bool unfolded) {
    unfold_->setIcon(icon(unfolded ? "collapse" : "expand"));
    refresh();
  });
}

void SettingsForm::show_settings(const std::vector<Field>& fields, const Values& values, const Table& table) {
  const bool reusable = need_same_editors(fields, fields_);
  fields_ = fields;
  values_ = values;
  table_ = table;
  if (!reusable) rebuild();
  refresh();
}

void SettingsForm::rebuild() {
  for (const Line& line : lines_) line.editor->disconnect(this);
  lines_.clear();
  clear_layout(basic_);
  clear_layout(advanced_);
  groups_.clear();
  group_layout({});  // those without a heading come first
  for (const Field& field : fields_) {
    const std::size_t index = lines_.size();
    lines_.push_back(make_line(field));
    (field.advanced ? group_layout(field.group) : basic_)->addWidget(lines_.back().box);
    connect(lines_.back().editor, &FieldEditor::edited, this,
            [this, index](const Value& value) { edit(index, value); });
  }
}

QLayout* SettingsForm::group_layout(const std::string& heading) {
  QWidget*& group = groups_[heading];
  if (group) return group->layout();
  group = new QWidget(this);
  group->setLayout(lines_layout(flow_));
  group->layout()->setContentsMargins(0, heading.empty() ? 0 : 8, 0, 0);
  if (!heading.empty()) group->layout()->addWidget(with_role(plain_label(qt(heading)), "group"));
  advanced_->addWidget(group);
  return group->layout();
}

SettingsForm::Line SettingsForm::make_line(const Field& field) {
  auto* box = new QWidget(this);
  const Line line{box, make_editor(field, box), with_role(plain_label(), "error")};
  QWidget* widget = line.editor->widget();
  widget->setObjectName(qt(field.key));
  widget->setAccessibleName(qt(field.label));
  widget->setAccessibleDescription(qt(field.help));
  box->setToolTip(tooltip_text(qt(field.help)));

  auto* layout = new QVBoxLayout(box);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(3);
  const bool is_flag = field.kind == FieldKind::Flag;
  if (!is_flag || flow_ == Flow::Across) {
    // A tick box carries its own label; beside other fields, an empty one keeps it in line.
    QLabel* label = with_role(plain_label(is_flag ? " " : qt(field.label)), "muted");
    label->setWordWrap(flow_ == Flow::Down);
    layout->addWidget(label);
  }
  layout->addWidget(widget);
  layout->addWidget(line.error);
  line.error->hide();
  if (flow_ == Flow::Down || field.kind == FieldKind::Amounts) return line;
  const bool is_number = field.kind == FieldKind::Number || field.kind == FieldKind::Integer;
  widget->setMinimumWidth(is_number ? width_of_number_across : width_of_field_across);
  if (is_number) widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return line;
}

void SettingsForm::refresh() {
  bool any_advanced = false;
  Names groups_in_sight;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    const bool applies = is_shown(field, fields_, values_);
    const bool in_sight = applies && (!field.advanced || unfold_->isChecked());
    any_advanced = any_advanced || (applies && field.advanced);
    if (in_sight) {
      lines_[i].editor->show_value(field, choices_for(field, values_, table_), current_value(field, values_));
    }
    lines_[i].box->setVisible(in_sight);
    if (in_sight && field.advanced) groups_in_sight.push_back(field.group);
  }
  for (const auto& [heading, group] : groups_) group->setVisible(contains(groups_in_sight, heading));
  unfold_->setVisible(any_advanced);
}

void SettingsForm::edit(std::size_t line, const Value& value) {
  const Field field = fields_[line];
  clear_refusal();
  try {
    check_value(field, value);
  } catch (const Refusal& refusal) {
    refresh();
    show_refusal(refusal);
    return;
  }
  if (value == current_value(field, values_)) return;
  values_[field.key] = value;
  refresh();
  Q_EMIT changed(field.key, value);
}

bool SettingsForm::show_refusal(const Refusal& refusal) {
  clear_refusal();
  const auto field = std::ranges::find(fields_, refusal.setting(), &Field::key);
  if (field == fields_.end() || !is_shown(*field, fields_, values_)) return false;
  if (field->advanced) unfold_->setChecked(true);
  QLabel* error = lines_[static_cast<std::size_t>(field - fields_.begin())].error;
  error->setText(refusal.what());
  error->show();
  return true;
}

void SettingsForm::clear_refusal() {
  for (const Line& line : lines_) line.error->hide();
}

}  // namespace assay::ui
