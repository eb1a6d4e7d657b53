#include "ui/window/welcome_page.h"

#include <QtWidgets>

#include "core/catalogue/catalogue.h"
#include "core/project/project_file.h"
#include "ui/common/flow_layout.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/window/recent_files.h"

namespace assay::ui {
namespace {

constexpr int page_width = 1020;

QToolButton* picture(const QString& name, int size) {
  auto* holder = new QToolButton;
  holder->setIcon(icon(name));
  holder->setIconSize({size, size});
  holder->setFocusPolicy(Qt::NoFocus);
  holder->setAttribute(Qt::WA_TransparentForMouseEvents);
  return holder;
}

QPushButton* sample_tile(const Sample& sample) {
  const AnalysisKind& kind = analysis_kind(sample.analysis_kind);
  auto* tile = with_role(new QPushButton, "tile");
  tile->setAccessibleName(qt(sample.name));
  tile->setCursor(Qt::PointingHandCursor);
  tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  tile->setFixedHeight(5 * tile->fontMetrics().height() + 16);
  auto* layout = new QGridLayout(tile);
  layout->setContentsMargins(8, 10, 10, 6);
  layout->setVerticalSpacing(3);
  layout->addWidget(picture(qt(kind.key), 26), 0, 0, 2, 1, Qt::AlignTop);
  for (int row = 0; QLabel * label : {with_role(plain_label(qt(kind.question)), "title"),
                                      with_role(plain_label(qt(sample.name + ". " + sample.about + ".")), "muted")}) {
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    layout->addWidget(label, row++, 1, Qt::AlignTop);
  }
  layout->setRowStretch(1, 1);
  layout->setColumnStretch(1, 1);
  return tile;
}

}  // namespace

WelcomePage::WelcomePage(QWidget* parent) : QScrollArea(parent), recent_(new FlowLayout) {
  auto* open = with_role(new QPushButton(tr("Open a file…")), "primary");
  open->setObjectName("open");
  connect(open, &QPushButton::clicked, this, &WelcomePage::open_requested);
  auto* server = new QPushButton(icon("database"), tr("Connect to a server…"));
  connect(server, &QPushButton::clicked, this, &WelcomePage::connection_requested);
  auto* opening = new QHBoxLayout;
  opening->setSpacing(12);
  opening->addWidget(open);
  opening->addWidget(server);
  opening->addWidget(with_role(plain_label(tr("A CSV file, a workbook, a database or a project. You can also drop one "
                                              "here, or paste cells from a spreadsheet.")),
                               "muted"),
                     1);

  auto* column = new QWidget;
  column->setMaximumWidth(page_width);
  auto* stack = new QVBoxLayout(column);
  stack->setSpacing(10);
  stack->addStretch(2);
  stack->addLayout(make_heading());
  stack->addSpacing(14);
  stack->addLayout(opening);
  stack->addSpacing(18);
  stack->addLayout(make_samples());
  stack->addSpacing(18);
  stack->addWidget(with_role(plain_label(tr("Recent files")), "title"));
  stack->addLayout(recent_);
  stack->addStretch(3);

  auto* page = new QWidget;
  (new QHBoxLayout(page))->addWidget(column);
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
}

QLayout* WelcomePage::make_heading() {
  QLabel* name = plain_label("Assay");
  name->setStyleSheet("font-size: 24pt; font-weight: 600");
  auto* heading = new QGridLayout;
  heading->setVerticalSpacing(0);
  heading->setColumnStretch(1, 1);
  heading->addWidget(picture("assay", 60), 0, 0, 2, 1);
  heading->addWidget(name, 0, 1);
  heading->addWidget(with_role(plain_label(tr("Honest answers from your tables, without writing code.")), "muted"), 1,
                     1);
  return heading;
}

QLayout* WelcomePage::make_samples() {
  auto* all = new QPushButton(icon("sample"), tr("Open the sample project"));
  all->setObjectName("sample-project");
  all->setToolTip(tooltip_text(tr("Every analysis, on simulated data whose truth is known.")));
  connect(all, &QPushButton::clicked, this, [this] { Q_EMIT samples_chosen(samples()); });
  auto* title = new QHBoxLayout;
  title->addWidget(with_role(plain_label(tr("Or try a question on simulated data")), "title"), 1);
  title->addWidget(all);

  constexpr int tiles_across = 3;
  auto* tiles = new QGridLayout;
  for (int place = 0; const Sample& sample : samples()) {
    QPushButton* tile = sample_tile(sample);
    connect(tile, &QPushButton::clicked, this, [this, &sample] { Q_EMIT samples_chosen({&sample, 1}); });
    tiles->addWidget(tile, place / tiles_across, place % tiles_across);
    ++place;
  }
  auto* layout = new QVBoxLayout;
  layout->addLayout(title);
  layout->addLayout(tiles);
  return layout;
}

void WelcomePage::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  clear_layout(recent_);
  for (const QString& path : recent_files()) {
    const QString name = fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, page_width / 4);
    auto* button = new QPushButton(icon(is_project_file(to_path(path)) ? "assay" : "table"), button_text(name));
    button->setToolTip(tooltip_text(path));
    connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT file_chosen(path); });
    recent_->addWidget(button);
  }
  if (recent_->count() == 0) {
    QLabel* none = with_role(plain_label(tr("The projects and data that you open will be listed here.")), "muted");
    none->setWordWrap(false);
    recent_->addWidget(none);
  }
}

}  // namespace assay::ui
