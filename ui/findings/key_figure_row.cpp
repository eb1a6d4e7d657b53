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
  for (std::size_t i = 0; i < count; ++i) {
    const Tile tile{with_role(new QFrame, "card"), with_role(plain_label(), "muted"),
                    with_role(plain_label(), "figure"), with_role(plain_label(), "muted")};
    tile.value->setWordWrap(false);
    tile.card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* stack = new QVBoxLayout(tile.card);
    stack->setContentsMargins(12, 7, 8, 7);
    stack->setSpacing(0);
    add_widgets(stack, {tile.label, tile.value, tile.interval});
    stack->addStretch();
    const std::size_t across = (count + lines - 1) / lines;
    grid->addWidget(tile.card, static_cast<int>(i / across), static_cast<int>(i % across));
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
  setVisible(!figures.empty());
}

}  // namespace assay::ui
