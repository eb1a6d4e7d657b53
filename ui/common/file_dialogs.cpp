#include "ui/common/file_dialogs.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

#include "core/base/output_file.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr auto folder_setting = "folder";
constexpr auto inputs_property = "protected_inputs";

QFileDialog* file_dialog(QWidget* parent, const QString& title, const QStringList& filters, PathChosen chosen) {
  auto* dialog = new QFileDialog(parent, title, QSettings().value(folder_setting).toString());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters(filters);
  QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
    const QString path = dialog->selectedFiles().value(0);
    QSettings().setValue(folder_setting, QFileInfo(path).absolutePath());
    chosen(to_path(path));
  });
  return dialog;
}

std::vector<std::filesystem::path> inputs_above(const QWidget* widget) {
  std::vector<std::filesystem::path> inputs;
  for (; widget; widget = widget->parentWidget()) {
    for (const QString& path : widget->property(inputs_property).toStringList()) inputs.push_back(to_path(path));
  }
  return inputs;
}

QString suffix_of(const QString& filter) { return QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1); }

}  // namespace

void ask_open_path(QWidget* parent, const QString& title, const QStringList& filters, PathChosen chosen) {
  QFileDialog* dialog = file_dialog(parent, title, filters, std::move(chosen));
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void ask_save_path(QWidget* parent, const QString& title, const QString& suggested_name, const QStringList& filters,
                   PathChosen chosen) {
  QFileDialog* dialog = file_dialog(parent, title, filters, [parent, chosen = std::move(chosen)](const auto& path) {
    try {
      check_not_an_input(path, inputs_above(parent));
    } catch (const Refusal& refusal) {
      return show_failure(parent, refusal);
    }
    chosen(path);
  });
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix_of(filters.value(0)));
  dialog->selectFile(QString(suggested_name).replace(QRegularExpression(R"([/\\:*?"<>|])"), "-"));
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog](const QString& filter) { dialog->setDefaultSuffix(suffix_of(filter)); });
  dialog->open();
}

void protect_inputs(QWidget* window, const std::vector<std::filesystem::path>& inputs) {
  QStringList paths;
  for (const auto& input : inputs) paths.append(from_path(input));
  window->setProperty(inputs_property, paths);
}

}  // namespace assay::ui
