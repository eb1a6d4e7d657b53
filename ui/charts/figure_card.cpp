#include "ui/charts/figure_card.h"

#include <QtWidgets>

#include "core/base/output_file.h"
#include "ui/charts/axes/zoom.h"
#include "ui/charts/canvas/plot_canvas.h"
#include "ui/charts/canvas/plot_title.h"
#include "ui/charts/numbers.h"
#include "ui/charts/picture.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/job.h"
#include "ui/common/listing_view.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

QDialog* dialog_round(QWidget* content, const QString& title, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(8, 8, 8, 8);
  layout->addWidget(content);
  return dialog;
}

}  // namespace

FigureCard::FigureCard(QWidget* parent)
    : QFrame(parent),
      canvas_(new PlotCanvas),
      title_(new PlotTitle),
      how_to_read_(with_role(plain_label(), "muted")),
      search_row_(new QWidget),
      search_(new QLineEdit),
      matches_(with_role(new QLabel, "muted")),
      help_(icon_button("help", tr("How to read this"))),
      reset_(icon_button("zoom-reset", tr("Show the whole plot"))),
      zoom_out_(icon_button("zoom-out", tr("Zoom out"))),
      zoom_in_(icon_button("zoom-in", tr("Zoom in"))),
      maximise_(icon_button("maximise", tr("Maximise"))),
      pin_(icon_button("pin", tr("Pin to the report"))),
      saving_(new Job(this)),
      menu_(new QMenu(this)) {
  with_role(this, "card");
  how_to_read_->hide();
  fill_search_row();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 8, 8, 8);
  layout->setSpacing(4);
  layout->addLayout(make_heading());
  layout->addWidget(how_to_read_);
  layout->addWidget(search_row_);
  layout->addWidget(canvas_, 1);

  add_actions();
  connect_parts();
  refresh();
}

QLayout* FigureCard::make_heading() {
  zoom_in_->setToolTip(tr("Zoom in. Or drag a box on the plot with Shift held, or turn the wheel with Ctrl held."));
  help_->setCheckable(true);
  auto* more = icon_button("plot-menu", tr("Copy, save and more"));
  more->setMenu(menu_);
  more->setPopupMode(QToolButton::InstantPopup);
  auto* heading = new QHBoxLayout;
  heading->setSpacing(0);
  heading->addWidget(title_, 1);
  for (QToolButton* button : {reset_, zoom_out_, zoom_in_, help_, pin_, maximise_, more}) {
    heading->addWidget(button, 0, Qt::AlignTop);
  }
  return heading;
}

void FigureCard::fill_search_row() {
  search_->setPlaceholderText(tr("Search the tree"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  search_->setMaximumWidth(260);
  auto* layout = new QHBoxLayout(search_row_);
  layout->setContentsMargins({});
  layout->addWidget(search_, 1);
  layout->addWidget(matches_, 1);
}

void FigureCard::add_actions() {
  const auto add = [&](const QString& text, const QKeySequence& keys, auto act) {
    QAction* action = menu_->addAction(text, this, act);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    canvas_->addAction(action);
  };
  add(tr("&Copy image"), QKeySequence::Copy, [this] {
    QGuiApplication::clipboard()->setImage(picture_image({canvas_->figure(), canvas_->look(), picture_size()}));
  });
  add(tr("Save as &PNG…"), {}, [this] { ask_to_save(tr("PNG image (*.png)")); });
  add(tr("Save as &SVG…"), {}, [this] { ask_to_save(tr("SVG drawing (*.svg)")); });
  add(tr("Save as P&DF…"), {}, [this] { ask_to_save(tr("PDF document (*.pdf)")); });
  add(tr("Show the &numbers"), {}, [this] { show_numbers(); });
  menu_->addSeparator();
  series_menu_ = menu_->addMenu(tr("S&how or hide"));
  menu_->addSeparator();
  menu_->addAction(icon("maximise"), tr("&Maximise"), this, &FigureCard::maximise);
  menu_->addAction(icon("zoom-in"), tr("Zoom &in\t+"), this, [this] { canvas_->zoom_by(zoom_step); });
  menu_->addAction(icon("zoom-out"), tr("Zoom &out\t−"), this, [this] { canvas_->zoom_by(1 / zoom_step); });
  menu_->addAction(icon("zoom-reset"), tr("Show the &whole plot\t0"), canvas_, &PlotCanvas::reset_zoom);

  canvas_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(canvas_, &QWidget::customContextMenuRequested, this,
          [this](QPoint place) { menu_->popup(canvas_->mapToGlobal(place)); });
  connect(menu_, &QMenu::aboutToShow, this, &FigureCard::list_series);
}

void FigureCard::connect_parts() {
  connect(canvas_, &PlotCanvas::view_changed, this, &FigureCard::view_changed);
  connect(canvas_, &PlotCanvas::look_changed, this, [this](const FigureLook& look) {
    refresh();
    Q_EMIT look_changed(look);
  });
  connect(title_, &PlotTitle::edited, this, &FigureCard::rename);
  connect(title_, &PlotTitle::closed, canvas_, qOverload<>(&QWidget::setFocus));
  connect(help_, &QToolButton::toggled, how_to_read_, &QWidget::setVisible);
  connect(reset_, &QToolButton::clicked, canvas_, &PlotCanvas::reset_zoom);
  connect(zoom_in_, &QToolButton::clicked, this, [this] { canvas_->zoom_by(zoom_step); });
  connect(zoom_out_, &QToolButton::clicked, this, [this] { canvas_->zoom_by(1 / zoom_step); });
  connect(pin_, &QToolButton::clicked, this, &FigureCard::pin_requested);
  connect(maximise_, &QToolButton::clicked, this, &FigureCard::maximise);
  connect(saving_, &Job::failed, this, [this](const Refusal& refusal) { show_failure(this, refusal); });
  connect(search_, &QLineEdit::textChanged, this, [this] {
    next_match_ = 0;
    count_matches();
  });
  connect(search_, &QLineEdit::returnPressed, this, [this] { canvas_->reveal(next_match_++); });
}

void FigureCard::show_figure(const Figure& figure, const FigureLook& look) {
  canvas_->show_figure(figure, look);
  refresh();
  if (maximised_) maximised_->show_figure(figure, look);
}

void FigureCard::belong_to_project() {
  offers_pin_ = true;
  auto* pin = new QAction(icon("pin"), tr("Pin to the &report"), this);
  connect(pin, &QAction::triggered, this, &FigureCard::pin_requested);
  menu_->insertAction(menu_->actions().front(), pin);
  title_->allow_edits();
  auto* retitle = new QAction(tr("Change the &title"), this);
  connect(retitle, &QAction::triggered, title_, &PlotTitle::edit);
  menu_->insertAction(series_menu_->menuAction(), retitle);
  refresh();
}

void FigureCard::refresh() {
  const Figure& figure = canvas_->figure();
  const QString title = one_line(title_of(figure, canvas_->look()));
  title_->set_text(title);
  setAccessibleName(title);
  canvas_->setAccessibleName(tr("Plot: %1").arg(title));
  if (!canvas_->hasFocus()) canvas_->setAccessibleDescription(qt(figure.how_to_read));
  how_to_read_->setText(qt(figure.how_to_read));
  // A small card has room only for its menu, which holds the rest.
  const bool is_small = figure.width == FigureWidth::Quarter && !is_maximised_;
  title_->setToolTip(is_small ? tooltip_text(qt(figure.how_to_read)) : QString());
  help_->setVisible(!figure.how_to_read.empty() && !is_small);
  pin_->setVisible(offers_pin_ && !is_small);
  for (QToolButton* button : {zoom_in_, maximise_}) button->setVisible(!is_small);
  for (QToolButton* button : {reset_, zoom_out_}) button->setVisible(canvas_->look().zoom.has_value());
  const auto* tree = std::get_if<TreePlot>(&figure.plot);
  search_row_->setVisible(tree && (tree->nodes.size() > 7 || !search_->text().isEmpty()));
  count_matches();
}

void FigureCard::list_series() {
  series_menu_->clear();
  for (const LegendItem& item : canvas_->drawing().legend()) {
    const QString name = fontMetrics().elidedText(one_line(item.name), Qt::ElideMiddle, 400);
    QAction* action =
        series_menu_->addAction(button_text(name), this, [this, key = item.name] { canvas_->toggle(key); });
    action->setCheckable(true);
    action->setChecked(!is_toggled(canvas_->look(), item.name));
  }
  series_menu_->menuAction()->setVisible(!series_menu_->isEmpty());
}

void FigureCard::rename(const QString& title) {
  FigureLook look = canvas_->look();
  look.title = title == one_line(canvas_->figure().title) ? std::string() : title.toStdString();
  canvas_->change_look(look);
}

void FigureCard::count_matches() {
  const QString text = search_->text().trimmed();
  const std::size_t count = canvas_->search(text);
  if (text.isEmpty()) return matches_->clear();
  if (count == 0) return matches_->setText(tr("None found."));
  matches_->setText(count == 1 ? tr("1 found. Enter shows it.") : tr("%1 found. Enter shows each in turn.").arg(count));
}

/// As on the screen, but never cramped, and with room for the title.
QSize FigureCard::picture_size() const {
  const int width = std::max(canvas_->width(), 640);
  const int height = std::max(canvas_->height(), picture_height(canvas_->figure(), canvas_->look(), width));
  return {width + 24, std::max(height, 340) + 52};
}

void FigureCard::ask_to_save(const QString& filter) {
  const QString name = one_line(title_of(canvas_->figure(), canvas_->look())).left(60).replace('.', ',');
  ask_save_path(this, tr("Save plot"), name, {filter}, [this](const auto& path) { save_as(path); });
}

void FigureCard::save_as(const std::filesystem::path& path) {
  try {
    const std::string content = picture_file({canvas_->figure(), canvas_->look(), picture_size()}, path).toStdString();
    saving_->start([path, content](const Progress& /*progress*/) { replace_file_with(path, content); });
  } catch (const Refusal& refusal) {
    show_failure(this, refusal);
  }
}

void FigureCard::show_numbers() {
  auto* table = new ListingView;
  table->show_listing(numbers_of(canvas_->figure(), canvas_->look()));
  QDialog* dialog = dialog_round(table, tr("The plot's numbers"), this);
  auto* dismiss = new QPushButton(tr("Close"));
  connect(dismiss, &QPushButton::clicked, dialog, &QDialog::reject);
  dialog->layout()->addWidget(dismiss);
  dialog->layout()->setAlignment(dismiss, Qt::AlignRight);
  dialog->resize(720, 520);
  dialog->open();
}

void FigureCard::maximise() {
  if (is_maximised_) {
    window()->close();
    return;
  }
  maximised_ = new FigureCard;
  maximised_->is_maximised_ = true;
  if (offers_pin_) maximised_->belong_to_project();
  connect(maximised_, &FigureCard::pin_requested, this, &FigureCard::pin_requested);
  maximised_->maximise_->setIcon(icon("restore"));
  maximised_->maximise_->setToolTip(tr("Back to the findings (Esc)"));
  maximised_->maximise_->setAccessibleName(tr("Back to the findings"));
  maximised_->show_figure(canvas_->figure(), canvas_->look());
  maximised_->search_->setText(search_->text());
  connect(maximised_, &FigureCard::view_changed, this, &FigureCard::view_changed);
  connect(maximised_, &FigureCard::look_changed, canvas_, &PlotCanvas::change_look);
  Q_EMIT maximised(*maximised_);
  QDialog* dialog = dialog_round(maximised_, accessibleName(), this);
  dialog->setGeometry(window()->geometry());
  dialog->setWindowState(Qt::WindowMaximized);
  dialog->open();
  maximised_->canvas_->setFocus();
}

}  // namespace assay::ui
