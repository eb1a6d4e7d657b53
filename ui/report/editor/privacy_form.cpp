#include "ui/report/editor/privacy_form.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

PrivacyForm::PrivacyForm(QWidget* parent)
    : DesignForm(parent), pools_(new QCheckBox(tr("Pool groups of fewer than"))), smallest_(new QSpinBox) {
  smallest_->setRange(2, 100'000);
  smallest_->setValue(10);
  smallest_->setSuffix(tr(" rows"));
  smallest_->setKeyboardTracking(false);
  smallest_->setAccessibleName(tr("Smallest group"));
  auto* copy = new QPushButton(tr("Save a copy without rows…"));
  const auto title = [](const QString& text) { return with_role(plain_label(text), "title"); };
  const auto note = [](const QString& text) { return with_role(plain_label(text), "muted"); };
  auto* layout = new QVBoxLayout(this);
  add_widgets(layout,
              {title(tr("Single rows")),
               note(tr("The report shows no single row's id or values, unless you pin a plot or table that does."))});
  layout->addSpacing(10);
  layout->addWidget(title(tr("Small groups")));
  auto* size = new QHBoxLayout;
  add_widgets(size, {pools_, smallest_});
  layout->addLayout(size);
  layout->addWidget(
      note(tr("Smaller groups are then added together or left blank, and rarer categories are not named. "
              "A reader may still work one out from a total.")));
  layout->addSpacing(10);
  add_widgets(
      layout,
      {title(tr("The project itself")),
       note(tr("Its file holds every row. To pass on the findings and models, save a copy without them.")), copy});
  layout->addStretch();

  const auto take_size = [this] {
    const auto rows = static_cast<std::uint32_t>(pools_->isChecked() ? smallest_->value() : 0);
    edit(tr("Pool small groups"), [rows](ReportDesign& own) { own.smallest_group = rows; });
  };
  connect(pools_, &QCheckBox::clicked, this, take_size);
  connect(smallest_, &QSpinBox::valueChanged, this, take_size);
  connect(copy, &QPushButton::clicked, this, &PrivacyForm::copy_requested);
}

void PrivacyForm::refresh() {
  const bool pools = design().smallest_group > 1;
  const QSignalBlocker quiet(smallest_);
  pools_->setChecked(pools);
  smallest_->setEnabled(pools);
  if (pools) smallest_->setValue(static_cast<int>(design().smallest_group));
}

}  // namespace assay::ui
