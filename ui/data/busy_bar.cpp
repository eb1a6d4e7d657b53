#include "ui/data/busy_bar.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

BusyBar::BusyBar(Job* job, const QString& activity, QWidget* parent) : QWidget(parent) {
  constexpr int steps = 1000;
  auto* label = with_role(plain_label(activity), "muted");
  label->setWordWrap(false);
  auto* bar = new QProgressBar;
  bar->setAccessibleName(activity);
  bar->setFixedWidth(140);
  auto* stop = with_role(new QPushButton(tr("Stop")), "quiet");
  stop->setAutoDefault(false);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  for (QWidget* part : std::initializer_list<QWidget*>{label, bar, stop}) layout->addWidget(part);
  layout->addStretch();
  hide();

  auto* delay = new QTimer(this);
  delay->setSingleShot(true);
  delay->setInterval(250);
  connect(delay, &QTimer::timeout, this, [this, job] { setVisible(job->is_running()); });
  connect(job, &Job::running_changed, this, [this, bar, delay](bool running) {
    bar->setRange(0, 0);
    hide();
    if (running) delay->start();
  });
  connect(job, &Job::advanced, this, [bar](double fraction) {
    bar->setRange(0, fraction > 0 ? steps : 0);
    bar->setValue(static_cast<int>(fraction * steps));
  });
  connect(stop, &QPushButton::clicked, this, [this, job] {
    job->cancel();
    Q_EMIT stopped();
  });
}

}  // namespace assay::ui
