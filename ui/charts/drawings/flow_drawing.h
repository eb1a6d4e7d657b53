#pragma once

#include "ui/charts/drawings/drawing.h"

namespace assay::ui {

/// What a graph and a Sankey diagram share: nodes joined by weighted links, hovered, picked and emphasised alike.
class FlowDrawing : public Drawing {
 public:
  std::vector<QPointF> stops() const override;
  QSizeF closest_zoom() const override { return {0.05, 0.05}; }

 protected:
  /// Draws only the `most_links` heaviest, and those of the highlighted node.
  FlowDrawing(const Figure& figure, std::size_t most_links);

  struct LinkShape {
    const FlowLink* link = nullptr;
    QPainterPath shape;
  };

  const FlowPlot& plot() const { return plot_; }

  /// Those to draw, the heaviest first.
  const std::vector<const FlowLink*>& links() const { return links_; }
  double inflow(std::size_t node) const { return inflows_[node]; }
  double outflow(std::size_t node) const { return outflows_[node]; }

  bool is_highlighted(std::size_t node) const;
  bool is_faded(const FlowLink& link) const;

  /// A gain takes the text's colour here, for its usual one is also the first channel's.
  QColor colour_of(const PaintContext& context, std::size_t node) const;

  /// The part of `rect` that the note on omitted links leaves, if there is such a note.
  QRectF above_omission(const PaintContext& context, const QRectF& rect) const;
  void write_omission(const PaintContext& context, const QRectF& rect) const;

  bool has_data() const override { return !links_.empty(); }
  Hit hit_plot(QPointF place) const override;

  /// Notes what was painted where, for hit-testing.
  void set_shapes(std::vector<QPainterPath> nodes, std::vector<LinkShape> links);

  /// What hovering over a node says of it.
  virtual std::vector<Reading> readings_of(std::size_t node) const = 0;

 private:
  const FlowPlot& plot_;
  std::vector<const FlowLink*> links_;
  std::size_t link_count_ = 0;
  std::vector<double> inflows_;
  std::vector<double> outflows_;
  bool any_highlighted_ = false;
  std::vector<QPainterPath> node_shapes_;
  std::vector<LinkShape> link_shapes_;
};

}  // namespace assay::ui
