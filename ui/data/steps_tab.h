#pragma once

#include <QWidget>
#include <optional>

#include "core/prepare/dataset.h"

class QLabel;
class QPushButton;
class QTableWidget;

namespace assay::ui {

/// How the file was read, and the list of steps with what each did.
class StepsTab : public QWidget {
  Q_OBJECT

 public:
  explicit StepsTab(QWidget* parent = nullptr);

  void show_dataset(const Dataset& dataset);

 Q_SIGNALS:
  void reimport_requested();
  void edit_requested(std::size_t step);
  void remove_requested(std::size_t step);
  void move_requested(std::size_t step, std::size_t to);

 private:
  QWidget* make_source_card();
  QWidget* make_steps_card();
  std::size_t current_step() const;
  void move_current(int places);
  void enable_buttons();
  void fit_rows();

  QLabel* origin_;
  QLabel* import_notes_;
  QPushButton* reimport_;
  QLabel* no_steps_;
  QTableWidget* list_;
  QPushButton* edit_;
  QPushButton* remove_;
  QPushButton* up_;
  QPushButton* down_;
  std::optional<int> moved_to_;
};

}  // namespace assay::ui
