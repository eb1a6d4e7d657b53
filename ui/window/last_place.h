#pragma once

#include <QObject>

namespace assay::ui {

class AnalysisPage;
class Document;
class Navigator;

/// Reopens a project at the item and the tab where it was left. That is kept among the user's settings, so that
/// looking around changes no file.
class LastPlace : public QObject {
  Q_OBJECT

 public:
  LastPlace(const Document& document, Navigator& navigator, AnalysisPage& page);

 private:
  QString key() const;
  void note() const;
  void go_back();

  const Document& document_;
  Navigator& navigator_;
  AnalysisPage& page_;
  bool is_opening_ = false;
};

}  // namespace assay::ui
