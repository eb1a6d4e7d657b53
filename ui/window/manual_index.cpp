#include "ui/window/manual_index.h"

#include <QFile>
#include <QRegularExpression>
#include <algorithm>

namespace assay::ui {
namespace {

QString markdown_of(const QString& page) {
  QFile file(":/docs/" + page);
  return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString heading_of(const QString& section) {
  static const QRegularExpression markup("^#+ |[`*]");
  return section.section('\n', 0, 0).remove(markup);
}

}  // namespace

std::vector<ManualEntry> manual_contents() {
  static const QRegularExpression link(R"(\[([^\]]+)\]\(([\w/-]+\.md)\))");
  std::vector<ManualEntry> pages;
  for (const QRegularExpressionMatch& found : link.globalMatch(markdown_of("README.md"))) {
    pages.push_back({found.captured(2), found.captured(1)});
  }
  return pages;
}

std::vector<ManualEntry> search_manual(const QString& words) {
  static const QRegularExpression before_heading("\n(?=#+ )");
  const auto holds_all = [sought = words.split(' ', Qt::SkipEmptyParts)](const QString& text) {
    return std::ranges::all_of(sought, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
  };
  std::vector<ManualEntry> found;
  for (const ManualEntry& page : manual_contents()) {
    for (const QString& section : markdown_of(page.page).split(before_heading)) {
      if (holds_all(section))
        found.push_back({page.page, page.title, section.startsWith("# ") ? "" : heading_of(section)});
    }
  }
  std::ranges::stable_partition(found, [&](const ManualEntry& entry) {
    return holds_all(entry.heading.isEmpty() ? entry.title : entry.heading);
  });
  return found;
}

}  // namespace assay::ui
