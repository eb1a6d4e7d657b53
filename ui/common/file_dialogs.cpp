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

QFileDialog* file_dialog(QWidget* parent, const QString& title, const QStringList& filters,
                         std::function<void(const std::filesystem::path&, const QString& filter)> chosen) {
  auto* dialog = new QFileDialog(parent, title, QSettings().value(folder_setting).toString());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters(filters);
  dialog->setOption(QFileDialog::HideNameFilterDetails, filters.join("").contains(data_patterns));
  QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
    const QString path = dialog->selectedFiles().value(0);
    QSettings().setValue(folder_setting, QFileInfo(path).absolutePath());
    chosen(to_path(path), dialog->selectedNameFilter());
  });
  return dialog;
}

std::vector<std::filesystem::path> inputs_above(const QWidget* widget) {
  std::vector<std::filesystem::path> inputs;
  for (; widget; widget = widget->parentWidget()) {
    for (const QVariant& path : widget->property(inputs_property).toList())
      inputs.emplace_back(path.toByteArray().toStdString());
  }
  return inputs;
}

QString suffix_of(const QString& filter) { return QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1); }

/// GTK's dialog ignores the default suffix, and Qt's takes the end of "Sales 1.2" for one.
std::filesystem::path with_suffix(std::filesystem::path path, const QString& filter) {
  static const QRegularExpression any_suffix(R"(\.[A-Za-z]\w{1,4}$)");
  if (!from_path(path).contains(any_suffix)) path += "." + suffix_of(filter).toStdString();
  return path;
}

void choose_output(QWidget* parent, const std::filesystem::path& typed, const QString& filter,
                   const PathChosen& chosen) {
  const std::filesystem::path path = with_suffix(typed, filter);
  try {
    check_not_an_input(path, inputs_above(parent));
  } catch (const Refusal& refusal) {
    return show_failure(parent, refusal);
  }
  // The dialog has asked only about the name that it saw.
  if (std::error_code absent; path == typed || !std::filesystem::exists(path, absent)) return chosen(path);
  ask(parent, QFileDialog::tr("“%1” exists already. Do you want to replace it?").arg(from_path(path.filename())),
      {{QFileDialog::tr("Cancel"), QMessageBox::RejectRole},
       {QFileDialog::tr("Replace"), QMessageBox::DestructiveRole, [path, chosen] { chosen(path); }}});
}

}  // namespace

void ask_open_path(QWidget* parent, const QString& title, const QStringList& filters, PathChosen chosen) {
  QFileDialog* dialog = file_dialog(parent, title, filters,
                                    [chosen = std::move(chosen)](const auto& path, const QString&) { chosen(path); });
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void ask_folder(QWidget* parent, const QString& title, PathChosen chosen) {
  QFileDialog* dialog =
      file_dialog(parent, title, {}, [chosen = std::move(chosen)](const auto& path, const QString&) { chosen(path); });
  dialog->setFileMode(QFileDialog::Directory);
  dialog->open();
}

void ask_save_path(QWidget* parent, const QString& title, const QString& suggested_name, const QStringList& filters,
                   PathChosen chosen) {
  QFileDialog* dialog = file_dialog(
      parent, title, filters, [parent, filters, chosen = std::move(chosen)](const auto& path, const QString& filter) {
        choose_output(parent, path, filters.contains(filter) ? filter : filters.value(0), chosen);
      });
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix_of(filters.value(0)));
  dialog->selectFile(QString(suggested_name).replace(QRegularExpression(R"([/\\:*?"<>|])"), "-"));
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog](const QString& filter) { dialog->setDefaultSuffix(suffix_of(filter)); });
  dialog->open();
}

QStringList table_filters() {
  return {QFileDialog::tr("CSV file (*.csv)"), QFileDialog::tr("Excel workbook (*.xlsx)")};
}

void protect_inputs(QWidget* window, const std::vector<std::filesystem::path>& inputs) {
  QVariantList paths;  // of bytes, for a name need not be UTF-8
  for (const auto& input : inputs) paths.append(QByteArray::fromStdString(input.native()));
  window->setProperty(inputs_property, paths);
}

}  // namespace assay::ui
