#pragma once

#include <QFrame>
#include <QPointer>
#include <filesystem>

#include "core/analysis/figure.h"

class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace assay::ui {

class Job;
class PlotCanvas;
class PlotTitle;

/// A plot with its title and tools.
class FigureCard : public QFrame {
  Q_OBJECT

 public:
  explicit FigureCard(QWidget* parent = nullptr);

  /// Cheap when nothing has changed, and safe in the middle of a drag.
  void show_figure(const Figure& figure, const FigureLook& look);

  PlotCanvas& canvas() { return *canvas_; }

  /// Offers a pin and a title of one's own, which only a plot that the project keeps can hold on to.
  void belong_to_project();

 Q_SIGNALS:
  /// A pick, as text, or a marker's place, which is not `finished` until it is let go.
  void view_changed(const std::string& key, const assay::Value& value, bool finished);

  /// Once for each gesture.
  void look_changed(const assay::FigureLook& look);
  void pin_requested();

  /// A twin now shows the figure in a window of its own.
  void maximised(assay::ui::FigureCard& twin);

 private:
  QLayout* make_heading();
  void fill_search_row();
  void add_actions();
  void connect_parts();
  void refresh();
  void list_series();
  void rename(const QString& title);
  void count_matches();
  QSize picture_size() const;
  void ask_to_save(const QString& filter);
  void save_as(const std::filesystem::path& path);
  void show_numbers();
  void maximise();

  PlotCanvas* canvas_;
  PlotTitle* title_;
  QLabel* how_to_read_;
  QWidget* search_row_;
  QLineEdit* search_;
  QLabel* matches_;
  QToolButton* help_;
  QToolButton* reset_;
  QToolButton* zoom_out_;
  QToolButton* zoom_in_;
  QToolButton* maximise_;
  QToolButton* pin_;
  Job* saving_;
  QMenu* menu_;
  QMenu* series_menu_ = nullptr;
  QPointer<FigureCard> maximised_;
  bool is_maximised_ = false;
  bool offers_pin_ = false;
  std::size_t next_match_ = 0;
};

}  // namespace assay::ui
