#include "ui/report/outline.h"

#include <QCoreApplication>
#include <QDate>
#include <QLocale>
#include <QRegularExpression>
#include <algorithm>

#include "core/analysis/listing_cells.h"
#include "ui/charts/painting/figure_access.h"
#include "ui/charts/painting/plot_text.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr std::size_t most_rows = 40;
constexpr std::size_t most_brief_rows = 20;
constexpr std::size_t most_columns = 24;
constexpr std::size_t most_lead_figures = 2;
constexpr std::size_t most_brief_caveats = 3;

/// Without the sentences that ask for a click or a drag, which a page cannot answer.
QString for_reading(const std::string& how_to_read) {
  static const QRegularExpression gesture(R"((^|(?<=\.) )(Click|Drag|Point at) (an?|one|the|across|over) [^.]*\.)");
  return qt(how_to_read).remove(gesture).trimmed();
}

QColor fill_of(const Listing& listing, std::size_t row, std::size_t column) {
  const Cell& first = cell_at(listing, row, 0);
  if (!listing.highlight.empty() && in_words(first, listing.headings[0].style) == listing.highlight) {
    return light_theme().selection;
  }
  const double shade = row < listing.shades.size() ? number_at(listing.shades[row], column) : 0;
  return is_blank(shade) || shade == 0 ? QColor() : light_theme().tint(shade);
}

/// The first `most` of `count` places, but for the `totals` at the end, which always stay.
std::vector<std::size_t> places_shown(std::size_t count, std::size_t totals, std::size_t most) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < count; ++place) {
    if (place < most || place + totals >= count) places.push_back(place);
  }
  return places;
}

/// The figures that the findings lead with, or else their first.
std::vector<const Figure*> lead_figures_of(const Findings& findings) {
  std::vector<const Figure*> all;
  for (const Section& section : findings.sections) {
    for (const Figure& figure : section.figures) all.push_back(&figure);
  }
  std::vector<const Figure*> leading;
  for (const std::string& id : findings.lead_figures) {
    if (const auto found = std::ranges::find(all, id, &Figure::id); found != all.end()) leading.push_back(*found);
  }
  if (leading.empty()) leading = all;
  leading.resize(std::min(leading.size(), most_lead_figures));
  return leading;
}

/// A pivot opens with a shaded table and no plot.
bool is_pivot(const Findings& findings) {
  if (findings.sections.empty()) return false;
  const Section& first = findings.sections.front();
  return first.figures.empty() && !first.listings.empty() && !first.listings.front().shades.empty();
}

/// A chart or a pivot shows one thing, and may share its page.
bool is_one_view(const Findings& findings) { return findings.sections.size() <= 1 || is_pivot(findings); }

/// The table that is the answer: a pivot's, or the first of findings without a plot.
const Listing* lead_listing_of(const Findings& findings, bool has_figures) {
  if (has_figures && !is_pivot(findings)) return nullptr;
  for (const Section& section : findings.sections) {
    if (!section.listings.empty()) return &section.listings.front();
  }
  return nullptr;
}

class Outliner {
  Q_DECLARE_TR_FUNCTIONS(Outliner)

 public:
  Outliner(const Report& report, Detail detail) : report_(report), detail_(detail) {
    add_cover(report);
    const bool is_alone = report.chapters.size() == 1;
    if (!is_alone) add_answers(report);
    for (const Chapter& chapter : report.chapters) {
      const bool fills_page =
          chapter.kind == PartKind::Analysis && (detail == Detail::Full || !is_one_view(chapter.findings));
      const bool follows_answers = &chapter == &report.chapters.front() && has_answers_;
      if (!is_alone || one_line(chapter.title) != outline_.title) {
        outline_.blocks.emplace_back(TextBlock{.role = TextRole::Chapter,
                                               .text = qt(chapter.title).simplified(),
                                               .starts_page = !is_alone && (fills_page || follows_answers),
                                               .part = chapter.part});
      }
      add_chapter(chapter);
    }
    if (report.chapters.empty()) add_text(TextRole::Body, tr("This report holds nothing yet."));
  }

  Outline take() { return std::move(outline_); }

 private:
  void add_text(TextRole role, const QString& text) {
    if (!text.trimmed().isEmpty()) outline_.blocks.emplace_back(TextBlock{role, text.trimmed()});
  }

  void add_texts(TextRole role, std::span<const std::string> texts) {
    for (const std::string& text : texts) add_text(role, qt(text));
  }

  void add_list(TextRole heading, const QString& title, std::span<const std::string> items) {
    if (!items.empty()) add_text(heading, title);
    add_texts(TextRole::Bullet, items);
  }

  void add_key_figures(const std::vector<KeyFigure>& figures) {
    if (!figures.empty()) outline_.blocks.emplace_back(KeyFigures{figures});
  }

  void add_cover(const Report& report) {
    const ReportDesign& design = report.design;
    outline_.title = design.title.empty() ? tr("Findings") : one_line(design.title);
    outline_.author = one_line(design.author);
    const QString date = QLocale::c().toString(QDate::currentDate(), "d MMMM yyyy");
    outline_.byline = outline_.author.isEmpty() ? date : tr("%1 · %2").arg(outline_.author, date);
    QStringList sources;
    for (const Chapter& chapter : report.chapters) {
      if (!chapter.data.empty() && !sources.contains(qt(chapter.data))) sources.append(qt(chapter.data));
    }
    if (!sources.isEmpty()) outline_.data = tr("Data: %1.").arg(sources.join("; "));
    if (design.smallest_group > 1) {
      outline_.data += ' ' + tr("Groups of fewer than %1 rows are pooled or left out.").arg(design.smallest_group);
    }
    outline_.logo.loadFromData(design.logo.data(), static_cast<int>(design.logo.size()), "PNG");
    outline_.accent = accent_of(design);
    if (qt(design.recommendation).trimmed().isEmpty()) return;
    add_text(TextRole::Section, tr("Recommendation"));
    add_text(TextRole::Comment, qt(design.recommendation));
  }

  void add_answers(const Report& report) {
    const Chapter* first = nullptr;
    for (const Chapter& chapter : report.chapters) {
      if (chapter.findings.headline.empty()) continue;
      if (!std::exchange(has_answers_, true)) add_text(TextRole::Section, tr("The answers"));
      if (!first) first = &chapter;
      add_text(TextRole::Caption, qt(chapter.title));
      add_text(TextRole::Body, qt(chapter.findings.headline));
      add_texts(TextRole::Warning, chapter.warnings);
    }
    if (const auto leading = first ? lead_figures_of(first->findings) : std::vector<const Figure*>();
        !leading.empty()) {
      ShownFigure filler = shown(*leading.front(), first->looks);
      filler.title = tr("%1: %2").arg(qt(first->title), filler.title);
      outline_.blocks.emplace_back(FigureRow{.figures = {std::move(filler)}, .is_filler = true});
    }
  }

  void add_chapter(const Chapter& chapter) {
    const Findings& findings = chapter.findings;
    tables_given_.clear();
    add_text(TextRole::Answer, qt(findings.headline));
    add_texts(TextRole::Warning, chapter.warnings);
    add_texts(TextRole::Body, findings.summary);
    add_text(chapter.kind == PartKind::Text ? TextRole::Body : TextRole::Comment, qt(chapter.comment));
    add_key_figures(findings.key_figures);
    if (chapter.kind == PartKind::Pinned) {
      add_pinned(chapter);
    } else if (chapter.kind == PartKind::Analysis && detail_ == Detail::Brief) {
      add_brief(chapter);
    } else if (chapter.kind == PartKind::Analysis) {
      add_full(chapter);
    }
  }

  void add_pinned(const Chapter& chapter) {
    const Section& section = chapter.findings.sections.front();
    for (const Figure& figure : section.figures) {
      ShownFigure untitled = shown(figure, chapter.looks);
      untitled.look.title = chapter.title;
      untitled.title.clear();
      outline_.blocks.emplace_back(FigureRow{{std::move(untitled)}});
    }
    for (const Listing& listing : section.listings) add_listing(listing, {}, most_rows);
  }

  /// Then it stands where the author put it, and not twice.
  bool is_pinned(const Figure& figure, const Chapter& chapter) const {
    const std::vector<ReportPart>& parts = report_.design.parts;
    return std::ranges::any_of(report_.chapters, [&](const Chapter& other) {
      return other.kind == PartKind::Pinned && parts[other.part].analysis == parts[chapter.part].analysis &&
             parts[other.part].pinned == figure.id &&
             contains(other.findings.sections.front().figures, figure.title, &Figure::title);
    });
  }

  void add_brief(const Chapter& chapter) {
    constexpr int page_width = 780;
    constexpr int room_for_plots = 700;
    const Findings& findings = chapter.findings;
    std::vector<const Figure*> leading = lead_figures_of(findings);
    if (const Listing* listing = lead_listing_of(findings, !leading.empty())) {
      add_listing(*listing, qt(listing->title), most_brief_rows);
      leading.clear();
    }
    std::erase_if(leading, [&](const Figure* figure) { return is_pinned(*figure, chapter); });
    FigureRow pair;
    int height = 0;
    for (const Figure* figure : leading) {
      pair.figures.push_back(shown(*figure, chapter.looks));
      height += picture_height(*figure, pair.figures.back().look, page_width);
    }
    if (height > room_for_plots && !contains(leading, FigureWidth::Full, &Figure::width)) {
      outline_.blocks.emplace_back(std::move(pair));
    } else {
      for (const ShownFigure& one : pair.figures) outline_.blocks.emplace_back(FigureRow{{one}});
    }
    if (is_one_view(findings)) add_text(TextRole::Aside, qt(chapter.withheld));
    add_list(TextRole::Caption, tr("Keep in mind"),
             std::span(findings.caveats).first(std::min(findings.caveats.size(), most_brief_caveats)));
  }

  void add_full(const Chapter& chapter) {
    const Findings& findings = chapter.findings;
    if (!findings.study.empty()) add_text(TextRole::Caption, tr("What the rows are"));
    for (const Premise& premise : findings.study) add_text(TextRole::Bullet, qt(premise.text));
    for (const Section& section : findings.sections) add_section(section, chapter.looks);
    add_list(TextRole::Section, tr("Caveats"), findings.caveats);
    Names notes = findings.notes;
    if (!chapter.withheld.empty()) notes.push_back(chapter.withheld);
    add_list(TextRole::Section, tr("Notes on the data"), notes);
    if (findings.method.empty() && chapter.facts.empty()) return;
    add_text(TextRole::Section, tr("Method"));
    add_texts(TextRole::Body, findings.method);
    if (chapter.facts.empty()) return;
    TextTable facts{.title = tr("Data and settings"), .numeric = {false, false}};
    for (const Fact& fact : chapter.facts) facts.rows.push_back({{qt(fact.label)}, {qt(fact.text)}});
    outline_.blocks.emplace_back(std::move(facts));
  }

  void add_section(const Section& section, const FigureLooks& looks) {
    add_text(TextRole::Section, qt(section.title));
    add_text(TextRole::Aside, qt(settings_in_words(section)));
    add_texts(TextRole::Body, section.paragraphs);
    add_key_figures(section.key_figures);
    for (const Figure& figure : section.figures) {
      auto* row = outline_.blocks.empty() ? nullptr : std::get_if<FigureRow>(&outline_.blocks.back());
      if (row && row->figures.size() == 1 && row->figures.front().figure->width != FigureWidth::Full &&
          figure.width != FigureWidth::Full) {
        row->figures.push_back(shown(figure, looks));
      } else {
        outline_.blocks.emplace_back(FigureRow{{shown(figure, looks)}});
      }
    }
    for (const Listing& listing : section.listings) add_listing(listing, qt(listing.title), most_rows);
  }

  static ShownFigure shown(const Figure& figure, const FigureLooks& looks) {
    const FigureLook look = looks.contains(figure.id) ? looks.at(figure.id) : FigureLook();
    const QString zoomed = look.zoom ? tr("Zoomed in on a part.") + ' ' : QString();
    return {&figure, look, qt(title_of(figure, look)).simplified(), zoomed + for_reading(figure.how_to_read)};
  }

  void add_listing(const Listing& listing, const QString& title, std::size_t row_limit) {
    // The window may show a table on two tabs, but a reader needs it once.
    const auto is_same = [&](const Listing* given) {
      return given->title == listing.title && given->rows.size() == listing.rows.size() &&
             given->headings == listing.headings;
    };
    if (listing.rows.empty() || listing.headings.empty() || std::ranges::any_of(tables_given_, is_same)) return;
    tables_given_.push_back(&listing);
    const auto rows = places_shown(listing.rows.size(), listing.total_rows, row_limit);
    const auto columns = places_shown(listing.headings.size(), listing.total_columns, most_columns);
    TextTable table{.listing = &listing, .title = title};
    for (const std::size_t column : columns) {
      table.headings.append(qt(listing.headings[column].title));
      table.numeric.push_back(holds_numbers(listing, column));
    }
    for (const std::size_t row : rows) {
      std::vector<TableCell>& cells = table.rows.emplace_back();
      for (const std::size_t column : columns) {
        cells.push_back({qt(in_words(cell_at(listing, row, column), listing.headings[column].style)),
                         row + listing.total_rows >= listing.rows.size() ||
                             column + listing.total_columns >= listing.headings.size(),
                         fill_of(listing, row, column)});
      }
    }
    QStringList notes{for_reading(listing.how_to_read)};
    const auto note_cut = [&](const QString& note, std::size_t most, std::size_t count) {
      if (count > most) notes.prepend(note.arg(most).arg(number_text(static_cast<double>(count), NumberStyle::Count)));
    };
    note_cut(tr("The first %1 of %2 columns are shown."), most_columns,
             listing.headings.size() - listing.total_columns);
    note_cut(tr("The first %1 of %2 rows are shown."), row_limit, listing.rows.size() - listing.total_rows);
    table.caption = notes.join(' ').trimmed();
    outline_.blocks.emplace_back(std::move(table));
  }

  const Report& report_;
  Detail detail_;
  Outline outline_;
  bool has_answers_ = false;
  std::vector<const Listing*> tables_given_;  ///< in this chapter
};

}  // namespace

QColor accent_of(const ReportDesign& design) {
  constexpr int lightest_grey = 125;
  QColor colour(qt(design.accent));
  if (!colour.isValid()) return light_theme().accent;
  while (qGray(colour.rgb()) > lightest_grey) colour = colour.darker(110);
  return colour;
}

int FigureRow::plot_height(const ShownFigure& shown, int width) const {
  int tallest = 0;
  for (const ShownFigure& one : figures) tallest = std::max(tallest, picture_height(*one.figure, one.look, width));
  return std::min(tallest, picture_height(*shown.figure, shown.look, width) * 3 / 2);
}

Outline outline_of(const Report& report, Detail detail) { return Outliner(report, detail).take(); }

}  // namespace assay::ui
