#include "ui/window/activities.h"

#include <QtWidgets>

#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

Activities::Activities(QWidget* parent) : QWidget(parent) { (new QHBoxLayout(this))->setContentsMargins(0, 0, 0, 0); }

Job& Activities::add(const QString& label, const Retry& retry) {
  auto* row = new QWidget;
  auto* job = new Job(row);
  auto* text = plain_label(label);
  auto* bar = new QProgressBar;
  auto* cancel = with_role(new QPushButton(tr("Cancel")), "quiet");
  text->setWordWrap(false);
  bar->setFixedWidth(140);
  bar->setAccessibleName(label);
  cancel->setFixedHeight(fontMetrics().height() + 4);
  cancel->setStyleSheet("padding: 0 6px");
  auto* line = new QHBoxLayout(row);
  line->setContentsMargins(0, 0, 0, 0);
  add_widgets(line, {text, bar, cancel});
  layout()->addWidget(row);

  connect(cancel, &QPushButton::clicked, job, &Job::cancel);
  connect(job, &Job::advanced, bar, [bar](double fraction) { bar->setValue(static_cast<int>(100 * fraction)); });
  connect(job, &Job::failed, this, [this, retry](const Refusal& refusal) { show_failure(window(), refusal, retry); });
  connect(job, &Job::running_changed, row, [row](bool running) {
    row->setVisible(running);
    if (!running) row->deleteLater();
  });
  return *job;
}

bool Activities::is_busy() const { return std::ranges::any_of(findChildren<Job*>(), &Job::is_running); }

}  // namespace assay::ui
