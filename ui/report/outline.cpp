#include "ui/report/outline.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <algorithm>
#include <set>

#include "core/analysis/listing_cells.h"
#include "core/base/version.h"
#include "ui/charts/painting/plot_text.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr std::size_t most_rows = 40;
constexpr std::size_t most_columns = 24;

/// Without the sentences that ask for a click or a drag, which a page cannot answer, unless they are all there is.
QString for_reading(const std::string& how_to_read) {
  static const QRegularExpression gesture(R"((^|(?<=\.) )(Click|Drag) (an?|one|the) [^.]*\.)");
  const QString rest = qt(how_to_read).remove(gesture).trimmed();
  return rest.isEmpty() ? qt(how_to_read) : rest;
}

/// Its first rows and columns, in words.
TextTable text_table(const Listing& listing) {
  const std::size_t columns = std::min(listing.headings.size(), most_columns);
  TextTable table;
  for (std::size_t column = 0; column < columns; ++column) {
    table.headings.append(qt(listing.headings[column].title));
    table.numeric.push_back(holds_numbers(listing, column));
  }
  for (std::size_t index = 0; index < std::min(listing.rows.size(), most_rows); ++index) {
    QStringList row;
    for (std::size_t column = 0; column < columns; ++column) {
      row.append(qt(in_words(cell_at(listing, index, column), listing.headings[column].style)));
    }
    if (!listing.highlight.empty() && row.front() == qt(listing.highlight)) table.highlight = table.rows.size();
    table.rows.push_back(row);
  }
  return table;
}

class Outliner {
  Q_DECLARE_TR_FUNCTIONS(Outliner)

 public:
  explicit Outliner(const Report& report) {
    add_opening(report);
    for (const Chapter& chapter : report.chapters) {
      if (report.chapters.size() > 1) {
        outline_.blocks.emplace_back(
            TextBlock{.role = TextRole::Chapter, .text = one_line(chapter.title), .starts_page = true});
        add_answer(chapter);
      }
      add_chapter(chapter);
    }
  }

  Outline take() { return std::move(outline_); }

 private:
  void add_text(TextRole role, const QString& text) {
    if (!text.trimmed().isEmpty()) outline_.blocks.emplace_back(TextBlock{role, text.trimmed()});
  }

  void add_texts(TextRole role, const Names& texts) {
    for (const std::string& text : texts) add_text(role, qt(text));
  }

  void add_list(const QString& title, const Names& items) {
    if (!items.empty()) add_text(TextRole::Section, title);
    add_texts(TextRole::Bullet, items);
  }

  void add_opening(const Report& report) {
    const bool alone = report.chapters.size() == 1;
    outline_.title = one_line(report.title.empty() && alone ? report.chapters.front().title : report.title);
    if (outline_.title.isEmpty()) outline_.title = tr("Report");
    add_text(TextRole::Title, outline_.title);
    add_text(TextRole::Byline, tr("Made with Assay %1").arg(qt(version())));
    if (report.chapters.empty()) add_text(TextRole::Body, tr("This report holds no analysis."));
    if (report.chapters.size() > 1) add_text(TextRole::Section, tr("The answers"));
    for (const Chapter& chapter : report.chapters) {
      if (!alone || one_line(chapter.title) != outline_.title) add_text(TextRole::Caption, qt(chapter.title));
      add_answer(chapter);
      add_texts(TextRole::Body, chapter.findings.summary);
    }
    add_text(TextRole::Comment, qt(report.comment));
  }

  void add_answer(const Chapter& chapter) {
    add_text(TextRole::Warning, qt(chapter.warning));
    add_text(TextRole::Answer, qt(chapter.findings.headline));
  }

  void add_key_figures(const std::vector<KeyFigure>& figures) {
    if (!figures.empty()) outline_.blocks.emplace_back(KeyFigures{figures});
  }

  void add_chapter(const Chapter& chapter) {
    const Findings& findings = chapter.findings;
    tables_given_.clear();
    add_key_figures(findings.key_figures);
    add_text(TextRole::Comment, qt(chapter.comment));
    if (!findings.study.empty()) add_text(TextRole::Caption, tr("What the rows are"));
    for (const Premise& premise : findings.study) add_text(TextRole::Bullet, qt(premise.text));
    for (const Section& section : findings.sections) add_section(section, chapter.looks);
    add_list(tr("Caveats"), findings.caveats);
    add_list(tr("Notes on the data"), findings.notes);
    if (findings.method.empty() && chapter.facts.empty()) return;
    add_text(TextRole::Section, tr("Method"));
    add_texts(TextRole::Body, findings.method);
    if (chapter.facts.empty()) return;
    add_text(TextRole::Caption, tr("Data and settings"));
    TextTable facts{.numeric = {false, false}};
    for (const Fact& fact : chapter.facts) facts.rows.push_back({qt(fact.label), qt(fact.text)});
    outline_.blocks.emplace_back(std::move(facts));
  }

  void add_section(const Section& section, const FigureLooks& looks) {
    add_text(TextRole::Section, qt(section.title));
    add_settings(section.controls);
    add_texts(TextRole::Body, section.paragraphs);
    add_key_figures(section.key_figures);
    for (const Figure& figure : section.figures) {
      const auto look = looks.find(figure.id);
      add_figure(figure, look == looks.end() ? FigureLook() : look->second);
    }
    for (const Listing& listing : section.listings) add_listing(listing);
  }

  void add_figure(const Figure& figure, const FigureLook& look) {
    ShownFigure shown{&figure, look, for_reading(figure.how_to_read)};
    if (look.zoom) shown.caption.prepend(tr("Zoomed in on a part.") + ' ');
    auto* row = std::get_if<FigureRow>(&outline_.blocks.back());
    if (row && row->figures.size() == 1 && row->figures.front().figure->width != FigureWidth::Full &&
        figure.width != FigureWidth::Full) {
      row->figures.push_back(std::move(shown));
    } else {
      outline_.blocks.emplace_back(FigureRow{{std::move(shown)}});
    }
  }

  void add_settings(const std::vector<Field>& controls) {
    QStringList settings;
    for (const Field& field : controls) {
      if (is_empty(field.initial) || !is_shown(field, controls, {})) continue;
      const auto* number = std::get_if<double>(&field.initial);
      const QString value = number ? QString::number(*number, 'g', std::abs(*number) < 1 ? 4 : 10)
                                   : qt(describe_value(field, field.initial));
      settings.append(tr("%1: %2").arg(qt(field.label), value));
    }
    add_text(TextRole::Aside, settings.join(QStringLiteral(" · ")));
  }

  void add_listing(const Listing& listing) {
    if (listing.rows.empty() || listing.headings.empty()) return;
    TextTable table = text_table(listing);
    // The window may show a table on two tabs, but a reader needs it once.
    if (!tables_given_.emplace(listing.title, table.rows).second) return;
    add_text(TextRole::Caption, qt(listing.title));
    outline_.blocks.emplace_back(std::move(table));
    QStringList notes{for_reading(listing.how_to_read)};
    const auto note_cut = [&](const QString& note, std::size_t most, std::size_t count) {
      if (count > most) notes.prepend(note.arg(most).arg(number_text(static_cast<double>(count), NumberStyle::Count)));
    };
    note_cut(tr("The first %1 of %2 columns are shown."), most_columns, listing.headings.size());
    note_cut(tr("The first %1 of %2 rows are shown."), most_rows, listing.rows.size());
    add_text(TextRole::Aside, notes.join(' '));
  }

  Outline outline_;
  std::set<std::pair<std::string, std::vector<QStringList>>> tables_given_;  ///< in this chapter
};

}  // namespace

int FigureRow::plot_height(const ShownFigure& shown, int width) const {
  int tallest = 0;
  for (const ShownFigure& one : figures) tallest = std::max(tallest, picture_height(*one.figure, one.look, width));
  return std::min(tallest, picture_height(*shown.figure, shown.look, width) * 3 / 2);
}

Outline outline_of(const Report& report) { return Outliner(report).take(); }

}  // namespace assay::ui
