#pragma once

#include <QDialog>
#include <string>

class QListWidget;
class QRadioButton;

namespace assay::ui {

struct ZoneChoice {
  std::string zone;  ///< empty for times as they are written
  bool is_written_in_utc = false;
};

/// Asks on which clock a column's times are to be read.
class ZoneDialog : public QDialog {
  Q_OBJECT

 public:
  ZoneDialog(const std::string& column, const ZoneChoice& current, QWidget* parent = nullptr);

  ZoneChoice choice() const;

 private:
  void list_zones(const std::string& current);
  void show_matches(const QString& sought);

  QListWidget* zones_;
  QRadioButton* in_utc_;
};

}  // namespace assay::ui
