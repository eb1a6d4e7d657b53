#include <algorithm>
#include <set>
#include <utility>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/drawings/tree_node_box.h"
#include "ui/charts/drawings/tree_shape.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr double narrowest_level = 140;
constexpr double tallest_tree = 590;
constexpr double readable_row = 26;

double branch_pitch(double rows) {
  if (rows <= 8) return 66;
  return rows <= 16 ? 44 : 28;
}

class TreeDrawing : public Drawing {
 public:
  explicit TreeDrawing(const Figure& figure)
      : Drawing(figure), plot_(std::get<TreePlot>(figure.plot)), shape_(plot_), found_(plot_.nodes.size()) {
    for (const LegendEntry& entry : plot_.legend) add_to_legend({entry.name, entry.ink});
  }

  double preferred_height(double width, const FigureLook& look) const override {
    const TreeStyle style = style_for(width);
    const double rows = rows_of(shape_.places(look, style));
    const double pitch = style == TreeStyle::Outline ? readable_row : branch_pitch(rows);
    return std::clamp(rows * pitch + 8, 180.0, tallest_tree) + legend_height(width);
  }

  QSizeF closest_zoom() const override { return closest_for(rows_of(places_)); }

  std::vector<QPointF> stops() const override {
    std::vector<QPointF> places;
    for (const NodeBox& node : boxes_) {
      if (!area().contains(node.box.center())) continue;
      places.push_back(node.box.center());
      if (!node.switch_box.isEmpty()) places.push_back(node.switch_box.center());
    }
    return places;
  }

  /// Keeps the rows above a fold where they are, and zooms in if its branches would be too crowded to read.
  FigureLook toggled(FigureLook look, const std::string& key) const override {
    const auto place = std::ranges::find(places_, key, [&](const TreePlace& one) { return shape_.key_of(one.node); });
    const QRectF window = window_of(look, closest_zoom());
    const bool zoomed = look.zoom.has_value();
    look = Drawing::toggled(std::move(look), key);
    if (place == places_.end()) return look;
    const double before = rows_of(places_);
    if (zoomed) return showing_rows(look, window.top() * before, window.height() * before);
    return before > most_rows() ? look : showing_rows(look, place->first_row - most_rows() / 3, most_rows());
  }

  std::size_t search(const QString& text) override {
    matches_.clear();
    for (std::size_t i = 0; i < plot_.nodes.size(); ++i) {
      found_[i] = !text.isEmpty() && qt(plot_.nodes[i].label).contains(text, Qt::CaseInsensitive);
      if (found_[i]) matches_.push_back(i);
    }
    std::ranges::stable_partition(
        matches_, [&](std::size_t i) { return qt(plot_.nodes[i].label).compare(text, Qt::CaseInsensitive) == 0; });
    return matches_.size();
  }

  FigureLook revealing(std::size_t match, const FigureLook& look) const override {
    FigureLook opened = look;
    for (auto above = shape_.parent_of(matches_[match]); above; above = shape_.parent_of(*above)) {
      if (shape_.is_folded(*above, opened)) opened = Drawing::toggled(std::move(opened), shape_.key_of(*above));
    }
    const std::vector<TreePlace> places = shape_.places(opened, style_);
    const double middle = std::ranges::find(places, matches_[match], &TreePlace::node)->middle;
    return showing_rows(opened, middle - most_rows() / 2, most_rows());
  }

 private:
  bool has_data() const override { return !plot_.nodes.empty(); }

  TreeStyle style_for(double width) const {
    return static_cast<double>(shape_.levels()) * narrowest_level <= width ? TreeStyle::Branching : TreeStyle::Outline;
  }

  /// As many as can be read once the tree has grown to its full height.
  double most_rows() const { return std::floor(std::max(area().height(), tallest_tree) / readable_row); }

  static QSizeF closest_for(double rows) { return {1, std::min(1.0, 4 / rows)}; }

  FigureLook showing_rows(const FigureLook& look, double first, double count) const {
    const double rows = rows_of(shape_.places(look, style_));
    return with_window(look, {0, first / rows, 1, count / rows}, closest_for(rows));
  }

  /// Whether each node, or anything below it, passes the test.
  template <class Test>
  std::vector<bool> with_ancestors(Test test) const {
    std::vector<bool> passes(plot_.nodes.size());
    for (std::size_t i = passes.size(); i-- > 0;) {
      passes[i] = passes[i] || test(i);
      if (passes[i] && shape_.parent_of(i)) passes[*shape_.parent_of(i)] = true;
    }
    return passes;
  }

  QRectF box_of(const TreePlace& place, const QRectF& rect, const QRectF& whole, double pitch) const {
    const auto level = static_cast<double>(shape_.level_of(place.node));
    const auto levels = static_cast<double>(shape_.levels());
    const double gap = std::min(pitch / 6, 6.0);
    double middle = whole.top() + place.middle * pitch;
    if (style_ == TreeStyle::Outline) {
      const double left = rect.left() + 18 + level * std::min(20.0, 0.5 * rect.width() / levels);
      const double height = std::min(pitch - gap, 40.0);
      return {left, middle - height / 2, rect.right() - 8 - left, height};
    }
    const double reach = (place.end_row - place.first_row) * pitch;
    const double height = std::min(reach - gap, 66.0);
    // A parent slides along its branches to stay in view.
    const double slack = (reach - gap - height) / 2;
    const double in_view = std::max(rect.top() + height / 2 + 2, std::min(middle, rect.bottom() - height / 2 - 2));
    middle = std::clamp(in_view, middle - slack, middle + slack);
    const double column = (rect.width() + 20) / levels;
    return {rect.left() + 2 + level * column, middle - height / 2, std::min(column - 30, 420.0), height};
  }

  void lay_boxes(const QRectF& rect, const FigureLook& look) {
    const QRectF whole = whole_in(rect.adjusted(0, 2, 0, -2), window_of(look, closest_zoom()));
    double pitch = whole.height() / rows_of(places_);
    if (style_ == TreeStyle::Outline && !look.zoom) pitch = std::min(pitch, 34.0);
    const auto is_chosen = [&](std::size_t i) {
      return !figure().highlight.empty() && plot_.nodes[i].label == figure().highlight;
    };
    const std::vector<bool> holds_chosen = with_ancestors(is_chosen);
    const std::vector<bool> holds_found = with_ancestors([&](std::size_t i) -> bool { return found_[i]; });
    std::set<Ink> faded;
    for (const LegendItem& item : legend()) {
      if (is_toggled(look, item.name)) faded.insert(item.ink);
    }
    boxes_.clear();
    for (const TreePlace& place : places_) {
      const std::size_t i = place.node;
      NodeBox node{.node = &plot_.nodes[i],
                   .box = box_of(place, rect, whole, pitch),
                   .hidden = place.folded ? shape_.descendants_of(i) : 0,
                   .track = style_ == TreeStyle::Outline ? rect.width() / 11 : 0,
                   .faded = faded.contains(plot_.nodes[i].ink),
                   .highlighted = place.folded ? holds_chosen[i] : is_chosen(i),
                   .found = place.folded ? holds_found[i] : found_[i]};
      if (shape_.descendants_of(i) > 0 && node.box.height() >= 12) {
        const double x = style_ == TreeStyle::Outline ? node.box.left() - 10 : node.box.right() + 2;
        node.switch_box = {x - 9, node.box.center().y() - 9, 18, 18};
      }
      boxes_.push_back(node);
    }
  }

  void paint_branches(const PaintContext& context, const QRectF& rect) const {
    const bool outline = style_ == TreeStyle::Outline;
    const auto near_view = [&](double y) { return std::clamp(y, rect.top() - 2, rect.bottom() + 2); };
    const QPen pen(mixed(context.theme().line, context.theme().muted, 0.4), 1);
    std::vector<double> reached(places_.size(), blank);  // how far down each parent's trunk is drawn
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (!places_[i].parent) continue;
      const std::size_t parent = *places_[i].parent;
      const QRectF& from = boxes_[parent].box;
      const QRectF& to = boxes_[i].box;
      const double trunk = outline ? from.left() - 10 : to.left() - 12;
      const double start = near_view(from.center().y());
      const double y = near_view(to.center().y());
      if (is_blank(reached[parent])) {
        if (!outline) context.line({from.right(), start}, {trunk, start}, pen);
        reached[parent] = std::min(start, y);
      }
      if (y > reached[parent]) context.line({trunk, std::exchange(reached[parent], y)}, {trunk, y}, pen);
      if (y == to.center().y() && to.height() >= 3) context.line({trunk, y}, {to.left(), y}, pen);
    }
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    style_ = style_for(rect.width());
    places_ = shape_.places(look, style_);
    lay_boxes(rect, look);
    paint_branches(context, rect);
    paint_nodes(context, rect, boxes_);
    return rect;
  }

  Hit hit_plot(QPointF place) const override {
    for (std::size_t i = 0; i < boxes_.size() && area().contains(place); ++i) {
      const NodeBox& node = boxes_[i];
      Hit hit;
      if (node.switch_box.contains(place)) {
        const QString count = number_text(static_cast<double>(node.hidden), NumberStyle::Count);
        hit.readings = {{.name = node.hidden > 0 ? tr("Show the %1 below").arg(count) : tr("Fold away")}};
        hit.toggle = shape_.key_of(places_[i].node);
        hit.outline.addEllipse(node.switch_box.center(), 7, 7);
      } else if (node.box.adjusted(0, -0.5, 0, 0.5).contains(place)) {
        for (const QString& line : qt(node.node->detail + "\n" + node.node->hover).split('\n', Qt::SkipEmptyParts)) {
          hit.readings.push_back({.name = line});
        }
        hit.pick = node.node->label;
        hit.outline.addRoundedRect(node.box & area(), 4, 4);
      } else {
        continue;
      }
      hit.title = one_line(node.node->label);
      return hit;
    }
    return {};
  }

  const TreePlot& plot_;
  TreeShape shape_;
  std::vector<bool> found_;
  std::vector<std::size_t> matches_;  ///< exact ones first
  TreeStyle style_ = TreeStyle::Outline;
  std::vector<TreePlace> places_;
  std::vector<NodeBox> boxes_;  ///< one for each place
};

}  // namespace

std::unique_ptr<Drawing> tree_drawing(const Figure& figure) { return std::make_unique<TreeDrawing>(figure); }

}  // namespace assay::ui
