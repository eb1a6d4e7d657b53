#include "ui/forms/amounts_dialog.h"

#include <QtWidgets>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "ui/common/text.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

constexpr auto names_key = "names";

std::string amount_key(std::size_t heading) { return fmt::format("amount-{}", heading); }

/// How many words of the heading begin a word of the column's name. Three letters forgive most misspellings.
qsizetype shared_words(const std::string& heading, const std::string& name) {
  const auto words = [](const std::string& text) {
    QStringList stems = qt(text).toLower().split(QRegularExpression("[\\W_]+"), Qt::SkipEmptyParts);
    for (QString& stem : stems) stem.truncate(3);
    return QSet<QString>(stems.begin(), stems.end());
  };
  return (words(heading) & words(name)).size();
}

}  // namespace

AmountsDialog::AmountsDialog(Field field, Table file, QWidget* parent)
    : QDialog(parent),
      field_(std::move(field)),
      file_(std::move(file)),
      form_(new SettingsForm),
      matches_(plain_label()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Load amounts"));
  setMinimumWidth(380);

  std::vector<Choice> numeric;
  for (const Column& column : file_.columns()) {
    if (column.type() == ColumnType::Number) numeric.push_back({column.name(), column.name()});
  }
  std::vector<Field> fields = {{.key = names_key,
                                .label = tr("Names").toStdString(),
                                .help = tr("The column that says whose amount each row holds.").toStdString(),
                                .kind = FieldKind::Column,
                                .required = true}};
  for (std::size_t i = 0; i < field_.headings.size(); ++i) {
    fields.push_back({.key = amount_key(i),
                      .label = field_.headings[i],
                      .help = field_.help,
                      .kind = FieldKind::Choice,
                      .choices = numeric});
  }
  form_->show_settings(fields, guess(), file_);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  ok_ = buttons->button(QDialogButtonBox::Ok);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(form_);
  layout->addWidget(matches_);
  layout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(form_, &SettingsForm::changed, this, &AmountsDialog::show_matches);
  show_matches();
}

const Choice* AmountsDialog::row_named(const std::string& name) const {
  auto found = std::ranges::find(field_.choices, name, &Choice::key);
  if (found == field_.choices.end()) {
    found = std::ranges::find(field_.choices, case_folded(name),
                              [](const Choice& choice) { return case_folded(choice.key); });
  }
  return found == field_.choices.end() ? nullptr : &*found;
}

Values AmountsDialog::guess() const {
  const auto text = std::ranges::find_if(file_.columns(), &Column::is_category);
  const Column& names = text == file_.columns().end() ? file_.columns().front() : *text;
  Values values = {{names_key, names.name()}};
  for (const Column& column : file_.columns()) {
    if (column.type() != ColumnType::Number || column == names) continue;
    const auto best = std::ranges::max_element(field_.headings, {}, [&](const std::string& heading) {
      return std::pair(shared_words(heading, column.name()), -std::ranges::count(heading, ' '));
    });
    if (shared_words(*best, column.name()) == 0) continue;
    values.try_emplace(amount_key(static_cast<std::size_t>(best - field_.headings.begin())), column.name());
  }
  return values;
}

Column AmountsDialog::names() const {
  return file_.column(value_of<std::string>(form_->values(), names_key)).as_category();
}

Grid AmountsDialog::laid_over(Grid amounts) const {
  const Column named = names();
  std::vector<const Choice*> owners;
  for (const std::string& name : named.levels()) owners.push_back(row_named(name));
  const auto amount = [&](const Choice& owner, std::size_t heading) -> double& {
    amounts[owner.key].resize(field_.headings.size());
    return amounts[owner.key][heading];
  };
  for (std::size_t heading = 0; heading < field_.headings.size(); ++heading) {
    const Column* column = file_.find(value_of<std::string>(form_->values(), amount_key(heading)));
    if (!column) continue;
    for (const Choice& owner : field_.choices) {
      if (amounts.contains(owner.key)) amount(owner, heading) = 0;
    }
    for (std::size_t row = 0; row < file_.rows(); ++row) {
      if (named.is_blank_at(row) || column->is_blank_at(row)) continue;
      const Choice* owner = owners[static_cast<std::size_t>(named.codes()[row])];
      if (owner) amount(*owner, heading) += column->numbers()[row];
    }
  }
  return amounts;
}

void AmountsDialog::show_matches() {
  const Grid loaded = laid_over({});
  Names negative;
  for (const auto& [name, amounts] : loaded) {
    if (std::ranges::min(amounts) < 0) negative.push_back(name);
  }
  Names unknown = names().levels();
  std::erase_if(unknown, [&](const std::string& name) { return row_named(name) != nullptr; });

  ok_->setEnabled(!loaded.empty() && negative.empty());
  if (!negative.empty()) {
    matches_->setText(tr("An amount cannot be below 0, as it is for %1.").arg(qt(quoted_list(negative))));
  } else if (!unknown.empty()) {
    matches_->setText(tr("Not known here, and left out: %1.").arg(qt(quoted_list(unknown))));
  } else if (loaded.empty()) {
    matches_->setText(tr("Choose a column of amounts."));
  } else {
    matches_->setText(tr("Every name in the file is known. Rows with the same name add up."));
  }
}

}  // namespace assay::ui
