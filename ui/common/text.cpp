#include "ui/common/text.h"

namespace assay::ui {

QStringList qt_list(const Names& names) {
  QStringList list;
  for (const std::string& name : names) list.append(qt(name));
  return list;
}

QLabel* plain_label(const QString& text, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setText(text);
  return label;
}

QString tooltip_text(const QString& text) {
  return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString button_text(QString text) { return text.replace('&', "&&"); }

}  // namespace assay::ui
