#pragma once

#include <QDialog>

#include "core/base/schema.h"
#include "core/table/table.h"

class QLabel;
class QPushButton;

namespace assay::ui {

class SettingsForm;

/// Asks which columns of a file hold the names and the amounts of an Amounts field. Deletes itself on closing.
class AmountsDialog : public QDialog {
  Q_OBJECT

 public:
  AmountsDialog(Field field, Table file, QWidget* parent);

  /// `amounts`, with the file's in place of those under each heading that was given a column. Rows of the file with
  /// the same name add up.
  Grid laid_over(Grid amounts) const;

 private:
  const Choice* row_named(const std::string& name) const;
  Column names() const;
  Values guess() const;
  void show_matches();

  Field field_;
  Table file_;
  SettingsForm* form_;
  QLabel* matches_;
  QPushButton* ok_;
};

}  // namespace assay::ui
