#include "ui/forms/field_editor.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/forms/steady_combo_box.h"
#include "ui/forms/typed_number.h"

namespace assay::ui {
namespace {

class FlagEditor : public FieldEditor {
 public:
  explicit FlagEditor(QWidget* parent) : FieldEditor(parent), box_(new QCheckBox(parent)) {
    connect(box_, &QCheckBox::clicked, this, [this](bool on) { Q_EMIT edited(on); });
  }

  QWidget* widget() const override { return box_; }

  void show_value(const Field& field, const std::vector<Choice>& /*choices*/, const Value& value) override {
    box_->setText(button_text(qt(field.label)));
    box_->setChecked(value == Value(true));
  }

 private:
  QCheckBox* box_;
};

class TypedEditor : public FieldEditor {
 public:
  TypedEditor(bool numeric, QWidget* parent) : FieldEditor(parent), line_(new QLineEdit(parent)) {
    connect(line_, &QLineEdit::editingFinished, this, [this, numeric] {
      if (!line_->isModified()) return;
      line_->setModified(false);
      const QString text = line_->text();
      if (numeric && text.trimmed().isEmpty()) return Q_EMIT edited({});
      const auto number = numeric ? typed_number(text) : std::nullopt;
      Q_EMIT edited(number ? Value(*number) : Value(text.toStdString()));
    });
  }

  QWidget* widget() const override { return line_; }

  void show_value(const Field& field, const std::vector<Choice>& /*choices*/, const Value& value) override {
    line_->setPlaceholderText(qt(field.unset));
    if (line_->isModified()) return;
    QString text = is_empty(value) ? QString() : qt(describe_value(field, value));
    if (const auto* number = std::get_if<double>(&value)) {
      // A dragged marker leaves more digits than anyone wants to read.
      const bool long_fraction = std::abs(*number) < 1000 && text.size() > 12;
      text = number_to_type(*number, long_fraction ? 4 : 12);
    }
    // Setting even the same text would drop the selection, and what is typed next would be added to it.
    if (text == line_->text()) return;
    line_->setText(text);
    if (line_->hasFocus()) line_->selectAll();
  }

 private:
  QLineEdit* line_;
};

class ChoiceEditor : public FieldEditor {
 public:
  explicit ChoiceEditor(QWidget* parent) : FieldEditor(parent), box_(new SteadyComboBox(parent)) {
    connect(box_, &QComboBox::activated, this,
            [this](int index) { Q_EMIT edited(keys_[static_cast<std::size_t>(index)]); });
  }

  QWidget* widget() const override { return box_; }

  void show_value(const Field& field, const std::vector<Choice>& choices, const Value& value) override {
    const std::string chosen = value_of<std::string>(value);
    Names keys;
    QStringList labels;
    const auto offer = [&](const std::string& key, const QString& label) {
      keys.push_back(key);
      labels.append(label);
    };
    const auto offers = [&](const std::string& key) { return contains(choices, key, &Choice::key); };
    if (!offers("") && is_empty(field.initial) && (!field.required || chosen.empty())) {
      const QString nothing = field.required ? tr("Choose…") : tr("none");
      offer("", field.unset.empty() ? nothing : qt(field.unset));
    }
    for (const Choice& choice : choices) offer(choice.key, qt(choice.label));
    if (!chosen.empty() && !offers(chosen)) offer(chosen, qt(chosen));

    if (keys != keys_ || labels != labels_) {
      keys_ = std::move(keys);
      labels_ = labels;
      box_->clear();
      box_->addItems(labels);
    }
    box_->setCurrentIndex(static_cast<int>(std::ranges::find(keys_, chosen) - keys_.begin()));
  }

 private:
  QComboBox* box_;
  Names keys_;
  QStringList labels_;
};

}  // namespace

FieldEditor* make_editor(const Field& field, QWidget* parent) {
  switch (field.kind) {
    case FieldKind::Flag:
      return new FlagEditor(parent);
    case FieldKind::Integer:
    case FieldKind::Number:
    case FieldKind::Text:
      return new TypedEditor(field.kind != FieldKind::Text, parent);
    case FieldKind::Choice:
    case FieldKind::Column:
    case FieldKind::Level:
      return new ChoiceEditor(parent);
    case FieldKind::Amounts:
      return make_amounts_editor(parent);
    default:
      return make_checklist_editor(parent);
  }
}

}  // namespace assay::ui
