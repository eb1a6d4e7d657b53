#pragma once

#include <QPointer>
#include <functional>

#include "ui/common/job.h"
#include "ui/findings/row_selection.h"

namespace assay::ui {

class FigureCard;
class PlotCanvas;

/// Called on another thread, for a figure that `leads_to_rows`.
using PlaceFinder = std::function<RowPlaces(const std::string& figure_id)>;

/// The rows that some findings are about.
struct RowSource {
  Table table;
  PlaceFinder places;
};

/// Ties a card's marks to the window's RowSelection, both ways. It works only for a plot that is in sight or under
/// the pointer, since each pass may be over millions of rows.
class RowLink : public QObject {
  Q_OBJECT

 public:
  explicit RowLink(FigureCard& card);

  /// After each showing of the card's figure.
  void set_source(const RowSource& source);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  class LazyIndex;

  void prepare();
  void select(const Brush& brush, bool adds);
  void light_up();

  PlotCanvas& canvas_;
  RowSource source_;
  std::shared_ptr<LazyIndex> index_;  ///< null if the figure leads to no rows
  QPointer<RowSelection> selection_;
  bool is_lit_ = false;  ///< as the selection now is
  Job preparing_;
  Job selecting_;
  Job lighting_;
};

}  // namespace assay::ui
