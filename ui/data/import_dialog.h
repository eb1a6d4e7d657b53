#pragma once

#include <QDialog>
#include <filesystem>
#include <memory>

#include "core/import/import.h"

namespace assay::ui {

/// Shows how a file will be read, lets each guess be changed, and reads it. Accepted once the whole file is in.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  explicit ImportDialog(std::filesystem::path path, Values options = {}, QWidget* parent = nullptr);
  ~ImportDialog() override;

  /// Valid once the dialog is accepted.
  const Source& source() const;
};

}  // namespace assay::ui
