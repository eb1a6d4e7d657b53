#include "ui/findings/key_figure_row.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

KeyFigureRow::KeyFigureRow(QWidget* parent) : QWidget(parent) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(8);
}

void KeyFigureRow::rebuild(std::size_t count) {
  constexpr std::size_t most_across = 5;
  auto* grid = static_cast<QGridLayout*>(layout());
  clear_layout(grid);
  tiles_.clear();
  const std::size_t lines = (count + most_across - 1) / most_across;
  across_ = count == 0 ? 1 : (count + lines - 1) / lines;
  for (std::size_t i = 0; i < count; ++i) {
    const Tile tile{with_role(new QFrame, "card"), with_role(plain_label(), "muted"),
                    with_role(plain_label(), "figure"), with_role(plain_label(), "muted")};
    tile.label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    tile.value->setWordWrap(false);
    tile.card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* stack = new QVBoxLayout(tile.card);
    stack->setContentsMargins(12, 7, 8, 7);
    stack->setSpacing(0);
    add_widgets(stack, {tile.label, tile.value, tile.interval});
    stack->addStretch();
    grid->addWidget(tile.card, static_cast<int>(i / across_), static_cast<int>(i % across_));
    tiles_.push_back(tile);
  }
}

void KeyFigureRow::show_figures(const std::vector<KeyFigure>& figures) {
  if (figures.size() != tiles_.size()) rebuild(figures.size());
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const KeyFigure& figure = figures[i];
    const QString interval = qt(interval_in_words(figure.estimate, figure.style));
    tiles_[i].label->setText(qt(figure.label));
    tiles_[i].value->setText(qt(value_in_words(figure.estimate, figure.style)));
    tiles_[i].interval->setText(interval);
    tiles_[i].interval->setVisible(!interval.isEmpty());
    // A forecast's band is not one of 95%, and its help says so.
    const bool needs_no_word = interval.isEmpty() || qt(figure.help).contains("% band");
    const QString about_interval = needs_no_word ? QString() : "\n" + tr("The range under it is a 95% interval.");
    tiles_[i].card->setToolTip(tooltip_text((qt(figure.help) + about_interval).trimmed()));
  }
  align_values();
  setVisible(!figures.empty());
}

void KeyFigureRow::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) align_values();
}

void KeyFigureRow::align_values() {
  constexpr int around_label = 30;  // a tile's margins and border, and the gap to the next
  const int room = std::max(1, (width() + layout()->spacing()) / static_cast<int>(across_) - around_label);
  int tallest = 0;
  for (const Tile& tile : tiles_) {
    tile.label->ensurePolished();
    tile.label->setMinimumHeight(0);
    tallest = std::max(tallest, tile.label->heightForWidth(room));
  }
  for (const Tile& tile : tiles_) tile.label->setMinimumHeight(tallest);
}

}  // namespace assay::ui
