#pragma once

#include "ui/report/editor/design_form.h"

class QCheckBox;
class QSpinBox;

namespace assay::ui {

/// What the report gives away, and the size under which groups are pooled.
class PrivacyForm : public DesignForm {
  Q_OBJECT

 public:
  explicit PrivacyForm(QWidget* parent = nullptr);

 Q_SIGNALS:
  void copy_requested();

 private:
  void refresh() override;

  QCheckBox* pools_;
  QSpinBox* smallest_;
};

}  // namespace assay::ui
