#include "ui/forms/field_editor.h"

#include <QtWidgets>

#include "ui/common/text.h"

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

/// Leaves the wheel to the page, so that scrolling past it changes no setting.
class SteadyComboBox : public QComboBox {
 public:
  using QComboBox::QComboBox;

  void showPopup() override {
    constexpr int margin = 30;
    constexpr int widest = 520;
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + margin, widest));
    QComboBox::showPopup();
  }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ChoiceEditor : public FieldEditor {
 public:
  explicit ChoiceEditor(QWidget* parent) : FieldEditor(parent), box_(new SteadyComboBox(parent)) {
    box_->setFocusPolicy(Qt::StrongFocus);
    box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box_->setMinimumContentsLength(14);
    box_->setMaxVisibleItems(18);
    connect(box_, &QComboBox::activated, this,
            [this](int index) { Q_EMIT edited(keys_[static_cast<std::size_t>(index)]); });
  }

  QWidget* widget() const override { return box_; }

  void show_value(const Field& field, const std::vector<Choice>& choices, const Value& value) override {
    const std::string chosen = std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
    Names keys;
    QStringList labels;
    const auto offer = [&](const std::string& key, const QString& label) {
      keys.push_back(key);
      labels.append(label);
    };
    const auto offers = [&](const std::string& key) { return std::ranges::count(choices, key, &Choice::key) > 0; };
    if (!offers("") && is_empty(field.initial) && (!field.required || chosen.empty())) {
      offer("", !field.unset.empty() ? qt(field.unset) : field.required ? tr("Choose…") : tr("none"));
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

/// All the values of a column that has few, and otherwise the commoner ones. Quick on ten million rows.
Names some_values_of(const Column& column) {
  constexpr std::size_t most_values = 1000;
  constexpr std::size_t most_rows = 100'000;
  Names texts;
  if (column.is_category() && column.levels().size() <= most_values) {
    texts = column.levels();
  } else {
    std::map<double, std::size_t> first_row;
    const std::size_t rows = column.size();
    for (std::size_t i = 0; i < std::min(rows, most_rows) && first_row.size() < most_values; ++i) {
      constexpr std::size_t large_prime = 2'654'435'761;  // strides over the rows without falling in with a pattern
      const std::size_t row = i * large_prime % rows;
      if (column.is_blank_at(row)) continue;
      first_row.try_emplace(column.is_category() ? column.codes()[row] : column.numbers()[row], row);
    }
    for (const auto& [value, row] : first_row) texts.push_back(column.text(row));
  }
  if (column.is_category()) std::ranges::sort(texts);
  return texts;
}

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

std::vector<Choice> choices_for(const Field& field, const Values& values, const Table& table) {
  if (!field.choices.empty()) return field.choices;
  Names names;
  if (field.kind == FieldKind::Column || field.kind == FieldKind::Columns) {
    names = table.names();
  } else if (const Column* column = table.find(value_of<std::string>(values, field.level_of))) {
    names = some_values_of(*column);
  }
  std::vector<Choice> choices;
  for (const std::string& name : names) choices.push_back({name, name});
  return choices;
}

QString number_to_type(double number, int digits) {
  return QString::number(number, 'g', digits).replace('.', QLocale().decimalPoint());
}

std::optional<double> typed_number(const QString& text) {
  // No thousands come before the mark in 0,250, whichever it is.
  static const QRegularExpression fraction("^([-+]?0)[.,]");
  const bool is_fraction = text.trimmed().contains(fraction);
  for (const QLocale& locale : {is_fraction ? QLocale::c() : QLocale(), QLocale::c(), QLocale(QLocale::German)}) {
    bool read = false;
    const double number = locale.toDouble(text.trimmed().replace(fraction, "\\1."), &read);
    if (read && std::isfinite(number)) return number;
  }
  return std::nullopt;
}

}  // namespace assay::ui
