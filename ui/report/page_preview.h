#pragma once

#include <QAbstractScrollArea>
#include <map>

#include "ui/report/pages.h"

namespace assay::ui {

/// A report's pages, one under another, each painted only when it comes into view.
class PagePreview : public QAbstractScrollArea {
  Q_OBJECT

 public:
  explicit PagePreview(QWidget* parent = nullptr);

  void show_report(std::shared_ptr<const Report> report);
  void scroll_to_part(std::size_t part);
  std::size_t page_count() const { return pages_ ? pages_->count() : 0; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QSize page_size() const;
  void fit_scroll_bar();
  QPixmap rendered(std::size_t page) const;

  std::shared_ptr<const Report> report_;
  std::optional<Pages> pages_;
  std::map<std::size_t, QPixmap> in_view_;
};

}  // namespace assay::ui
