#pragma once

#include <filesystem>

#include "ui/report/editor/design_form.h"

class QPushButton;

namespace assay::ui {

/// The title, the author and the recommendation, with the logo and the accent colour.
class CoverForm : public DesignForm {
  Q_OBJECT

 public:
  explicit CoverForm(QWidget* parent = nullptr);

 private:
  void refresh() override;
  void take_logo(const std::filesystem::path& path);
  void choose_accent();

  QLineEdit* title_;
  QLineEdit* author_;
  QPlainTextEdit* recommendation_;
  QPushButton* remove_logo_;
  QPushButton* accent_;
};

}  // namespace assay::ui
