#include "ui/window/progress_card.h"

#include <QtWidgets>

#include "ui/charts/figure_card.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

ProgressCard::ProgressCard(QWidget* parent)
    : QFrame(parent), stage_(plain_label()), bar_(new QProgressBar), plot_(new FigureCard) {
  with_role(this, "card");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  stage_->setWordWrap(false);
  stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* cancel = new QPushButton(tr("Cancel"));
  cancel->setObjectName("cancel");
  bar_->setRange(0, 1000);
  bar_->setAccessibleName(tr("Progress"));
  plot_->setFixedHeight(260);
  auto* layout = new QGridLayout(this);
  layout->addWidget(stage_, 0, 0);
  layout->addWidget(bar_, 1, 0);
  layout->addWidget(cancel, 0, 1, 2, 1);
  layout->addWidget(plot_, 2, 0, 1, 2);
  layout->setColumnStretch(0, 1);
  hide();

  redraw_.setSingleShot(true);
  redraw_.setInterval(std::chrono::milliseconds(200));
  connect(&redraw_, &QTimer::timeout, this, &ProgressCard::draw_curve);
  connect(cancel, &QPushButton::clicked, this, &ProgressCard::cancel_requested);
}

void ProgressCard::show_state(const RunState& state) {
  stage_->setText(state.stage + "…");
  bar_->setValue(static_cast<int>(state.fraction * bar_->maximum()));
  curve_ = state.running ? state.curve : std::nullopt;
  if (!curve_) plot_->hide();
  if (curve_ && !redraw_.isActive()) redraw_.start();
  setVisible(state.running);
}

void ProgressCard::draw_curve() {
  if (!curve_) return;
  Series line{.name = curve_->y_title, .y = curve_->y};
  line.x.resize(line.y.size());
  std::iota(line.x.begin(), line.x.end(), 1.0);
  plot_->show_figure({.id = "progress",
                      .title = curve_->title,
                      .plot = XyPlot{{curve_->x_title, NumberStyle::Count}, {curve_->y_title}, {std::move(line)}}},
                     {});
  plot_->show();
}

}  // namespace assay::ui
