#include "ui/charts/painting/plot_text.h"

#include "ui/common/text.h"

namespace assay::ui {

QString one_line(std::string_view text) {
  constexpr qsizetype longest = 400;
  QString line = qt(text);
  for (QChar& letter : line) {
    if (letter.category() == QChar::Other_Control || letter.isNonCharacter()) letter = ' ';
  }
  line = line.simplified();
  if (line.size() <= longest) return line;
  return line.left(line[longest].isLowSurrogate() ? longest - 1 : longest) + u'…';
}

QStringList one_line_each(const Names& names) {
  QStringList lines;
  for (const std::string& name : names) lines.append(one_line(name));
  return lines;
}

QString number_text(double number, NumberStyle style) { return qt(in_words(number, style)); }

}  // namespace assay::ui
