#include "ui/findings/row_link.h"

#include <QEvent>
#include <mutex>

#include "core/analysis/row_ids.h"
#include "ui/charts/canvas/plot_canvas.h"
#include "ui/charts/figure_card.h"

namespace assay::ui {

namespace {

Names columns_named_in(const Figure& figure, const Table& table) {
  std::string words = figure.title;
  const auto add = [&](const std::string& one, const std::string& other) { words += '\n' + one + '\n' + other; };
  if (const auto* plot = std::get_if<XyPlot>(&figure.plot)) add(plot->x.title, plot->y.title);
  if (const auto* cloud = std::get_if<CloudPlot>(&figure.plot)) add(cloud->x.title, cloud->y.title);
  if (const auto* bars = std::get_if<BarPlot>(&figure.plot)) add(bars->category_title, {});
  if (const auto* map = std::get_if<HeatMap>(&figure.plot)) add(map->row_title, map->column_title);
  Names names = table.names();
  std::erase_if(names, [&](const std::string& name) { return words.find(name) == std::string::npos; });
  return names;
}

}  // namespace

/// Built by whichever job needs it first.
class RowLink::LazyIndex {
 public:
  LazyIndex(std::shared_ptr<const Figure> figure, PlaceFinder places)
      : figure_(std::move(figure)), places_(std::move(places)) {}

  const MarkIndex& get() {
    const std::scoped_lock lock(building_);
    if (!index_) index_.emplace(*figure_, figure_->leads_to_rows && places_ ? places_(figure_->id) : RowPlaces());
    return *index_;
  }

 private:
  std::shared_ptr<const Figure> figure_;
  PlaceFinder places_;
  std::mutex building_;
  std::optional<MarkIndex> index_;
};

RowLink::RowLink(FigureCard& card) : QObject(&card), canvas_(card.canvas()) {
  canvas_.installEventFilter(this);
  connect(&canvas_, &PlotCanvas::brushed, this, &RowLink::select);
  connect(&card, &FigureCard::maximised, this, [this](FigureCard& twin) { (new RowLink(twin))->set_source(source_); });
}

void RowLink::set_source(const RowSource& source) {
  source_ = source;
  const Figure& figure = canvas_.figure();
  const bool is_placed = source.places || std::holds_alternative<CloudPlot>(figure.plot);
  const bool leads_to_rows = source.table.rows() > 0 && is_placed && can_be_brushed(figure);
  index_ = leads_to_rows ? std::make_shared<LazyIndex>(canvas_.shared_figure(), source.places) : nullptr;
  canvas_.set_brushing(index_ && selection_);
  is_lit_ = false;
  if (selection_ && (selection_->selected().mask || canvas_.selected())) canvas_.update();
}

bool RowLink::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Show && !selection_) {
    selection_ = RowSelection::of(canvas_);
    if (!selection_) return false;
    canvas_.set_brushing(index_ != nullptr);
    connect(selection_, &RowSelection::changed, this, [this] {
      is_lit_ = false;
      canvas_.update();
    });
  }
  if (event->type() == QEvent::Enter) prepare();
  if (event->type() == QEvent::Paint && selection_ && !std::exchange(is_lit_, true)) light_up();
  return false;
}

void RowLink::prepare() {
  if (!index_) return;
  const bool has_dots = std::holds_alternative<CloudPlot>(canvas_.figure().plot);
  const auto work = [index = index_, table = source_.table, has_dots](const Progress&) {
    index->get();
    const Column* ids = has_dots ? id_column(table) : nullptr;
    return ids ? std::optional(*ids) : std::nullopt;
  };
  preparing_.start(work, [this](std::optional<Column> ids) { canvas_.name_rows_by(std::move(ids)); });
}

void RowLink::select(const Brush& brush, bool adds) {
  if (!index_ || !selection_) return;
  const auto kept = adds ? selection_->mask_for(source_.table) : nullptr;
  const auto work = [index = index_, table = source_.table, kept, brush,
                     figure = canvas_.shared_figure()](const Progress&) {
    RowMask mask = kept ? *kept : RowMask(table.rows());
    index->get().select(brush, mask);
    SelectedRows rows = SelectedRows::of(table, std::move(mask));
    if (!kept) rows.columns = columns_named_in(*figure, table);
    return rows;
  };
  selecting_.start(work, [this](SelectedRows rows) { selection_->select(std::move(rows)); });
}

void RowLink::light_up() {
  const auto mask = index_ ? selection_->mask_for(source_.table) : nullptr;
  if (!mask) {
    lighting_.cancel();
    return canvas_.show_selected({});
  }
  lighting_.start([index = index_, mask](const Progress&) { return index->get().shares(*mask); },
                  [this](MarkShares shares) { canvas_.show_selected(std::move(shares)); });
}

}  // namespace assay::ui
