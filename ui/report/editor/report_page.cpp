#include "ui/report/editor/report_page.h"

#include <QtWidgets>

#include "ui/common/file_dialogs.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/report/composition.h"
#include "ui/report/editor/cover_form.h"
#include "ui/report/editor/privacy_form.h"
#include "ui/report/page_preview.h"

namespace assay::ui {

ReportPage::ReportPage(QWidget* parent)
    : QWidget(parent),
      parts_(new PartsForm),
      detail_(new QComboBox),
      size_(with_role(new QLabel, "muted")),
      preview_(new PagePreview) {
  auto* privacy = new PrivacyForm;
  auto* tabs = new QTabWidget;
  tabs->setFixedWidth(350);
  const auto add_form = [&](DesignForm* form, const QString& title) {
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(form);
    tabs->addTab(scroll, title);
    forms_.push_back(form);
    connect(form, &DesignForm::edited, this, &ReportPage::edited);
  };
  add_form(new CoverForm, tr("First page"));
  add_form(parts_, tr("Contents"));
  add_form(privacy, tr("Privacy"));
  connect(privacy, &PrivacyForm::copy_requested, this, &ReportPage::copy_requested);
  connect(parts_, &PartsForm::part_chosen, preview_, &PagePreview::scroll_to_part);

  auto* pages = new QVBoxLayout;
  pages->addLayout(make_bar());
  pages->addWidget(preview_, 1);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(tabs);
  layout->addLayout(pages, 1);
}

QLayout* ReportPage::make_bar() {
  detail_->setAccessibleName(tr("Detail"));
  detail_->addItem(tr("Brief"), QVariant::fromValue(Detail::Brief));
  detail_->addItem(tr("In full"), QVariant::fromValue(Detail::Full));
  detail_->setToolTip(
      tooltip_text(tr("Brief gives each analysis one page. In full gives all its plots and tables, and its method.")));
  connect(detail_, &QComboBox::activated, this, [this] {
    ReportDesign after = design_;
    after.detail = detail_->currentData().value<Detail>();
    if (after != design_) Q_EMIT edited(after, tr("Change the report's detail"), false);
  });
  QPushButton* save = with_role(new QPushButton(tr("Export as")), "primary");
  save->setMinimumWidth(120);
  save->setMenu(new QMenu(save));
  for (const ReportFormat& format : report_formats()) {
    const QString filter = QString("%1 (*.%2)").arg(format.name, format.extensions.front());
    save->menu()->addAction(format.name + "…", this, [this, filter] {
      ask_save_path(this, tr("Export the report"), file_name_, {filter},
                    [this](const auto& path) { Q_EMIT export_requested(path); });
    });
  }
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(12, 6, 12, 6);
  bar->setSpacing(10);
  bar->addWidget(detail_);
  bar->addWidget(size_, 1);
  bar->addWidget(save);
  return bar;
}

void ReportPage::show_design(const ReportDesign& design, std::vector<OfferedAnalysis> analyses) {
  design_ = design;
  const QString title = qt(design.title).simplified().left(60).replace('.', ' ');
  file_name_ = title.isEmpty() ? tr("Report") : title;
  detail_->setCurrentIndex(detail_->findData(QVariant::fromValue(design.detail)));
  parts_->offer(std::move(analyses));
  for (DesignForm* form : forms_) form->show_design(design);
}

void ReportPage::show_report(const std::shared_ptr<const Report>& report) {
  preview_->show_report(report);
  parts_->show_report(report);
  size_->setText(report ? qt(counted(preview_->page_count(), "page")) : QString());
}

}  // namespace assay::ui
