#include "ui/window/last_place.h"

#include <QCryptographicHash>
#include <QSettings>

#include "ui/window/analysis_page.h"
#include "ui/window/navigator.h"

namespace assay::ui {

LastPlace::LastPlace(const Document& document, Navigator& navigator, AnalysisPage& page)
    : QObject(&page), document_(document), navigator_(navigator), page_(page) {
  connect(&document, &Document::about_to_be_replaced, this, [this] { is_opening_ = true; });
  connect(&document, &Document::changed, this, [this] {
    if (is_opening_) return go_back();
    if (!document_.is_modified()) note();
  });
  connect(&navigator, &Navigator::selected, this, &LastPlace::note);
  connect(&page, &AnalysisPage::tab_opened, this, &LastPlace::note);
}

QString LastPlace::key() const {
  const QByteArray path = QByteArray::fromStdString(document_.place().path);
  return "places/" + QCryptographicHash::hash(path, QCryptographicHash::Sha1).toHex();
}

void LastPlace::note() const {
  if (is_opening_ || document_.place().path.empty() || navigator_.current() == 0) return;
  QSettings().setValue(key(), QVariantList{navigator_.current(), page_.open_tab()});
}

void LastPlace::go_back() {
  const QVariantList place = QSettings().value(key()).toList();
  if (const ItemId item = place.value(0).toInt(); document_.project().has(item)) {
    page_.remember_tab(item, place.value(1).toInt());
    navigator_.select(item);
  }
  is_opening_ = false;
}

}  // namespace assay::ui
